// How often each part of some baseline code has run. Only some regions have counters; the rest is inferred.
#pragma once

#include "dispatch/optimize/graph.h"
#include "dispatch/optimize/outline.h"

typedef struct Estimate {
    float runs;
    float entries; // For the head of a loop, the runs that came from outside it.
} Estimate;

typedef struct Estimates {
    const Outline *outline;
    Estimate *regions;   // By rank.
    uint32_t warm_size;  // The instructions that have ever run.
    float work_per_call; // The instructions that one call runs, on average.
} Estimates;

Estimates estimates_make(Graph *graph, const Outline *outline);
// The chance that a region goes on to each of its successors. It is 0 only if that has never happened.
void estimates_split(const Estimates *estimates, const Region *region, float *chances);

// The search for the smallest heap in which a program runs, apart from how a size is tried.
#pragma once

#include "experiments/lab/model/measurement.h"

#include <glib.h>

// Tries a size for the `attempt`th time, from 1. It gives ok, oom, timeout or unsupported, or it fails:
// a crash or a wrong answer is a bug, and tells nothing about the heap.
typedef bool HeapProbe(void *context, uint32_t megabytes, uint32_t attempt, Outcome *outcome, GError **error);

typedef struct {
    uint32_t megabytes;
    bool is_exact; // False if a time-out is all that speaks against the next smaller size.
} HeapSearchResult;

// Doubles until a size passes, bisects to 1 MB or 1%, and then confirms the size with repeated passes.
bool heap_search(HeapProbe *probe, void *context, HeapSearchResult *result, GError **error);

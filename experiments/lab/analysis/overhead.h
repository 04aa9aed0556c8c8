// Lower-bound overhead, after Cai, Blackburn, Bond and Maas, "Distilling the Real Cost of Production Garbage
// Collectors" (2022).
//
// Take from a run's total cost the part plainly due to collection. The least remainder over all collectors
// and heaps is still more than the program would cost with a perfect collector. So the total cost over that
// baseline is a lower bound on the overhead of collection.
#pragma once

#include "experiments/lab/analysis/bootstrap.h"
#include "experiments/lab/analysis/lineup.h"

// It borrows the lineup and the heaps.
typedef struct {
    const Lineup *lineup;
    const Words *heaps;
    size_t workload_count;
    bool by_workload; // Whether single workloads have intervals too.
    Estimate *estimates;
    // Left out of the geomeans: the workloads that half the members or more can run at no heap.
    Words *dropped;
} Overhead;

// `remainder` is the total cost less that of collection, or the total itself if the latter is unknown.
Overhead *overhead_new(const Results *results, const Lineup *lineup, const Words *heaps, Quantity remainder,
                       bool by_workload);

// Just past the last workload is the geomean, which exists only where all its workloads have a value.
Estimate overhead_at(const Overhead *overhead, size_t member, size_t heap, size_t workload);

void overhead_free(Overhead *overhead);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Overhead, overhead_free)

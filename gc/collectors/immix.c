// Immix: allocate by bumping through the holes of a mark-region space, and collect by marking. The same trace
// evacuates the sparsest blocks, for as long as there is room to.

#include "gc/spaces/region.h"

// The headroom for evacuation.
static size_t immix_reserve(void) {
    return pages_limit() / 40;
}

static size_t immix_refill(Allocator *allocator, size_t bytes) {
    return region_refill(allocator, bytes, immix_reserve());
}

static void immix_collect(Collection *collection) {
    region_trace(collection, pages_room());
    region_reclaim(collection);
}

const Collector immix_collector = {
    .name = "immix",
    .summary = "mark-region, with opportunistic evacuation of sparse blocks",
    .allocator = ALLOCATOR_BUMP,
    .barrier = BARRIER_NONE,
    .moves_objects = true,
    .compacts = true,
    .refill = immix_refill,
    .reserve = immix_reserve,
    .collect = immix_collect,
    .check_edge = region_check_edge,
};

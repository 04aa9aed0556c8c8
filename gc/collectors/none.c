// No collection: allocate by bumping until the heap is full. It is the baseline that shows what collecting
// costs.

#include "gc/spaces/bump.h"

static size_t none_refill(Allocator *allocator, size_t bytes) {
    (void)bytes;
    return bump_refill(allocator, 0);
}

const Collector none_collector = {
    .name = "none",
    .summary = "never collects, and so ends in OutOfMemoryError; a baseline",
    .allocator = ALLOCATOR_BUMP,
    .barrier = BARRIER_NONE,
    .refill = none_refill,
};

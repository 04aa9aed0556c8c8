// Mark-compact: mark what is reachable, then slide it together and allocate by bumping in the blocks that
// this frees. It needs no reserve, and objects stay in the order of their addresses.

#include "gc/compact.h"
#include "gc/spaces/bump.h"
#include "gc/spaces/large.h"

// Sliding a block that is fuller than this, in percent, is worth it only as a last resort.
enum { DENSE = 95 };

static size_t mark_compact_refill(Allocator *allocator, size_t bytes) {
    (void)bytes;
    return bump_refill(allocator, 0);
}

// The survivors' blocks are of the kind BLOCK_REGION, but their holes are never filled.
static void mark_compact_collect(Collection *collection) {
    each_block(block, BLOCK_REGION) clear_block_marks(block);
    bump_hand_over(BLOCK_REGION);
    large_prepare();
    trace_heap(collection, trace_marking());
    large_reclaim();
    compact(collection, BLOCK_REGION, collection->effort >= EFFORT_COMPACT ? 100 : DENSE);
}

const Collector mark_compact_collector = {
    .name = "mark-compact",
    .summary = "marks, then slides the live objects together",
    .allocator = ALLOCATOR_BUMP,
    .barrier = BARRIER_NONE,
    .moves_objects = true,
    .compacts = true,
    .refill = mark_compact_refill,
    .collect = mark_compact_collect,
};

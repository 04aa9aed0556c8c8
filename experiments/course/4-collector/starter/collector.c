// Garbage first: mark the heap, free the blocks in which nothing lives, and then move the objects out of the
// blocks in which little does. As it stands, this is the collector of docs/collector-tutorial.md, which does
// the first two.

#include "gc/evacuate.h"
#include "gc/plugin.h"
#include "gc/spaces/large.h"

// Step 1: keep some of the heap free, for the copies.
static size_t reserve(void) {
    return 0;
}

static size_t refill(Allocator *allocator, size_t bytes) {
    (void)bytes;
    Ref block = block_take(BLOCK_REGION, reserve());
    if (block == 0) return 0;
    pages_zero(block, BLOCK_BYTES);
    allocator->bump = (Buffer){block, block + BLOCK_WORDS};
    return BLOCK_BYTES;
}

// Step 2: write a slot visitor, a Placer and a Mover, and make a trace of them with DEFINE_TRACE.

static void collect(Collection *collection) {
    each_block(block, BLOCK_REGION) clear_block_marks(block);
    large_prepare();
    trace_heap(collection, trace_marking());
    each_block(block, BLOCK_REGION) {
        if (block_live_words[block_index(block)] == 0) pages_free(block, BLOCK_BYTES);
    }
    large_reclaim();
    // Step 3: condemn the sparse blocks, and run your trace.
}

static const Collector garbage_first = {
    .name = "garbage-first",
    .summary = "marks, and then empties the sparse blocks",
    .allocator = ALLOCATOR_BUMP,
    .barrier = BARRIER_NONE,
    .moves_objects = true,
    .refill = refill,
    .reserve = reserve,
    .collect = collect,
};

PLUGIN_COLLECTOR(garbage_first)

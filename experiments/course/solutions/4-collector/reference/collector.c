// Garbage first: mark the heap, free the blocks in which nothing lives, and then move the objects out of the
// blocks in which little does.

#include "gc/evacuate.h"
#include "gc/plugin.h"
#include "gc/spaces/large.h"

static size_t reserve(void) {
    return pages_limit() / 8;
}

static bool take_block(Buffer *buffer, size_t kept_free) {
    Ref block = block_take(BLOCK_REGION, kept_free);
    if (block != 0) *buffer = (Buffer){block, block + BLOCK_WORDS};
    return block != 0;
}

static size_t refill(Allocator *allocator, size_t bytes) {
    (void)bytes;
    if (!take_block(&allocator->bump, reserve())) return 0;
    pages_zero(allocator->bump.cursor, BLOCK_BYTES);
    return BLOCK_BYTES;
}

ALWAYS_INLINE void visit_slot(Tracer *tracer, Ref *slot) {
    if (block_kind(*slot) == BLOCK_CONDEMNED) return trace_defer(tracer, slot);
    if (*slot != 0) trace_mark(tracer, *slot);
}

ALWAYS_INLINE Destination place(Tracer *tracer, uint32_t words, uint32_t state) {
    Ref copy = buffer_take(&tracer->bump, words);
    if (copy == 0 && take_block(&tracer->bump, 0)) copy = buffer_take(&tracer->bump, words);
    return (Destination){.ref = copy, .state = state, .is_marked = true};
}

ALWAYS_INLINE Found move(Tracer *tracer, Ref *slot) {
    return evacuate(tracer, slot, place);
}

DEFINE_TRACE(evacuating, visit_slot, move);

static void adopt(Ref block) {
    block_kinds[block_index(block)] = BLOCK_REGION;
}

// It takes no more than there is room for, since a block that is only partly emptied frees nothing.
static void condemn_sparse_blocks(void) {
    size_t room = pages_room() / WORD_BYTES * 3 / 4;
    each_block(block, BLOCK_REGION) {
        size_t live = block_live_words[block_index(block)];
        clear_block_marks(block);
        if (live >= BLOCK_WORDS / 2 || live > room) continue;
        room -= live;
        block_kinds[block_index(block)] = BLOCK_CONDEMNED;
    }
}

static void collect(Collection *collection) {
    each_block(block, BLOCK_REGION) clear_block_marks(block);
    large_prepare();
    trace_heap(collection, trace_marking());
    each_block(block, BLOCK_REGION) {
        if (block_live_words[block_index(block)] == 0) pages_free(block, BLOCK_BYTES);
    }
    large_reclaim();

    condemn_sparse_blocks();
    large_prepare(); // The second trace marks afresh.
    collection->bytes_after = 0;
    evacuate_begin(trace_begin(collection, &evacuating));
    trace_roots(collection);
    trace_end(collection);
    evacuate_end(adopt);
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

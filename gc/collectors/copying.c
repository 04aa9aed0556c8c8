// Semispace copying: allocate in half of the heap, then evacuate what is reachable into the other half.
// The halves are not fixed ranges, but sets of blocks: as many stay free as are in use.

#include "gc/spaces/bump.h"
#include "gc/spaces/large.h"

ALWAYS_INLINE void copy_slot(Tracer *tracer, Ref *slot) {
    BlockKind kind = block_kind(*slot);
    if (kind >= BLOCK_CONDEMNED_FRESH) {
        *slot = evacuate(tracer, *slot, bump_copy);
    } else if (kind == BLOCK_LARGE) {
        trace_mark(tracer, *slot);
    }
}

DEFINE_TRACE(copy, copy_slot)

static size_t copying_reserve(void) {
    return bump_fresh_bytes() + bump_copied_bytes();
}

static size_t copying_refill(Allocator *allocator, size_t bytes) {
    (void)bytes;
    return bump_refill(allocator, copying_reserve() + BLOCK_BYTES);
}

static void copying_collect(Collection *collection) {
    bump_condemn();
    large_prepare();
    Tracer *tracer = TRACE_BEGIN(copy, collection);
    evacuate_begin(tracer);
    trace_heap(tracer);
    evacuate_end(bump_adopt);
    large_reclaim();
}

const Collector copying_collector = {
    .name = "copying",
    .summary = "semispace: every collection copies every live object",
    .allocator = ALLOCATOR_BUMP,
    .barrier = BARRIER_NONE,
    .moves_objects = true,
    .refill = copying_refill,
    .reserve = copying_reserve,
    .collect = copying_collect,
};

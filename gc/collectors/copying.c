// Semispace copying: allocate in half of the heap, then evacuate what is reachable into the other half.
// The halves are not fixed ranges, but sets of blocks: as many stay free as are in use.

#include "gc/spaces/bump.h"
#include "gc/spaces/large.h"

ALWAYS_INLINE void visit_slot(Tracer *tracer, Ref *slot) {
    BlockKind kind = block_kind(*slot);
    if (kind == BLOCK_CONDEMNED) {
        trace_defer(tracer, slot);
    } else if (kind == BLOCK_LARGE) {
        trace_mark(tracer, *slot);
    }
}

ALWAYS_INLINE Found copy_object(Tracer *tracer, Ref *slot) {
    return evacuate(tracer, slot, bump_place);
}

DEFINE_TRACE(copying, visit_slot, copy_object);

static size_t copying_refill(Allocator *allocator, size_t bytes) {
    (void)bytes;
    return bump_refill(allocator, bump_bytes() + BLOCK_BYTES);
}

static void copying_collect(Collection *collection) {
    bump_hand_over(BLOCK_CONDEMNED);
    large_prepare();
    evacuate_begin(trace_begin(collection, &copying));
    trace_roots(collection);
    trace_end(collection);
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
    .reserve = bump_bytes,
    .collect = copying_collect,
};

// Mark-sweep: mark what is reachable, and let allocation reuse every cell that is not.
// Objects never move, and after a collection every reachable object is marked.

#include "gc/spaces/free_list.h"
#include "gc/spaces/large.h"
#include "gc/trace.h"

static void mark_sweep_collect(Collection *collection) {
    free_list_prepare();
    large_prepare();
    trace_heap(collection, trace_marking());
    free_list_reclaim();
    large_reclaim();
}

static const char *mark_sweep_check_edge(Ref holder, const Ref *slot, bool collected) {
    (void)holder;
    (void)collected;
    return block_kind(*slot) == BLOCK_LARGE || free_list_holds(*slot) ? NULL : "it refers to a free cell";
}

const Collector mark_sweep_collector = {
    .name = "mark-sweep",
    .summary = "segregated free lists, side mark bits and lazy sweeping",
    .allocator = ALLOCATOR_FREE_LIST,
    .barrier = BARRIER_NONE,
    .start = free_list_start,
    .refill = free_list_refill,
    .collect = mark_sweep_collect,
    .check_edge = mark_sweep_check_edge,
};

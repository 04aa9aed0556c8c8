// A collector plug-in: mark-sweep, made generational by sticky mark bits (Demers and others, 1990).
//
// A young collection leaves the marks of the last one in place, so it stops at every object that has survived
// before. Its barrier marks a young object as soon as an old one refers to it, and logs it to be scanned.

#include "core/base/options.h"
#include "gc/barriers.h"
#include "gc/plugin.h"
#include "gc/spaces/free_list.h"
#include "gc/spaces/large.h"
#include "gc/trace.h"
#include "threads/thread_list.h"

static size_t old_bytes;
static Log log;

static void sticky_start(void) {
    if (options.nursery != 0 || options.tenuring_age != NULL)
        refuse("sticky takes neither -Xmn nor -XX:TenuringAge");
    free_list_start();
}

static void after_store(Ref holder, Ref *place, Ref value) {
    (void)place;
    if (value == 0 || !is_marked(holder) || is_marked(value) || !set_mark_atomically(value)) return;
    Thread *thread = thread_current();
    vector_push(&thread->barrier_log, value);
}

ALWAYS_INLINE void visit_slot(Tracer *tracer, Ref *slot) {
    if (*slot != 0) trace_mark(tracer, *slot);
}

DEFINE_TRACE(sticky_trace, visit_slot, NULL);

static void sticky_collect(Collection *collection) {
    barrier_take_flushed(&log);
    if (collection->effort == EFFORT_ANY && old_bytes < pages_limit() / 2) {
        collection->kind = PAUSE_YOUNG;
        collection->bytes_after = old_bytes;
    } else {
        log.count = 0;
        free_list_prepare();
        large_prepare();
    }
    Tracer *tracer = trace_begin(collection, &sticky_trace);
    while (log.count > 0) {
        Ref object = (Ref)vector_pop(&log);
        clear_mark(object);
        trace_mark(tracer, object);
    }
    trace_roots(collection);
    trace_end(collection);
    free_list_reclaim();
    large_reclaim();
    old_bytes = collection->bytes_after;
}

static const Collector sticky = {
    .name = "sticky",
    .summary = "mark-sweep with sticky mark bits",
    .allocator = ALLOCATOR_FREE_LIST,
    .barrier = BARRIER_CALL,
    .hooks = {.after_store = after_store},
    .has_nursery = true,
    .start = sticky_start,
    .refill = free_list_refill,
    .collect = sticky_collect,
};

PLUGIN_COLLECTOR(sticky)

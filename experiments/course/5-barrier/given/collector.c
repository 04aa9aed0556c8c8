// Mark-sweep, made generational by leaving the marks in place between collections. A young collection stops
// at every marked object, so it finds the references from old objects to young ones only through the
// remembered set.

#include <stdio.h>

#include "barrier.h"
#include "gc/plugin.h"
#include "gc/spaces/free_list.h"
#include "gc/spaces/large.h"
#include "gc/trace.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static VECTOR(Ref) remembered;
static bool *is_remembered; // By reference, for the heap verifier.
static size_t entries_for_stores;
static size_t old_bytes;

void remember(Ref holder) {
    pthread_mutex_lock(&lock);
    vector_push(&remembered, holder);
    is_remembered[holder] = true;
    entries_for_stores += strstr(class_of(holder)->name->text, "Stores$Box") != NULL;
    pthread_mutex_unlock(&lock);
}

__attribute__((destructor)) static void report(void) {
    fprintf(stderr, "remembered boxes and arrays of them: %zu\n", entries_for_stores);
}

static void start(void) {
    free_list_start();
    is_remembered = pages_side_table(WORD_BYTES);
}

static void collect(Collection *collection) {
    if (collection->effort == EFFORT_ANY && old_bytes < pages_limit() / 2) {
        collection->kind = PAUSE_YOUNG;
        collection->bytes_after = old_bytes;
    } else {
        free_list_prepare();
        large_prepare();
    }
    Tracer *tracer = trace_begin(collection, trace_marking());
    while (remembered.count > 0) {
        Ref holder = vector_pop(&remembered);
        is_remembered[holder] = false;
        on_forget(holder);
        if (is_old(holder)) trace_object(tracer, heap_base, (Found){holder, class_of(holder)}, trace_visit);
    }
    trace_roots(collection);
    trace_end(collection);
    free_list_reclaim();
    large_reclaim();
    old_bytes = collection->bytes_after;
}

static const char *check_edge(Ref holder, const Ref *slot, bool collected) {
    (void)collected;
    bool is_missed = holder != 0 && is_old(holder) && !is_old(*slot) && !is_remembered[holder];
    return is_missed ? "it refers from an old object to a young one, and the old one is not remembered"
                     : NULL;
}

static const Collector remembering = {
    .name = "remembering",
    .summary = "generational mark-sweep, with your barrier",
    .allocator = ALLOCATOR_FREE_LIST,
    .barrier = BARRIER_CALL,
    .hooks = {.after_store = on_store, .before_copy = on_copy},
    .has_nursery = true,
    .start = start,
    .refill = free_list_refill,
    .collect = collect,
    .check_edge = check_edge,
};

PLUGIN_COLLECTOR(remembering)

// A collector plug-in that uses every hook: it collects as `immix` does, and counts what the program does to
// the heap. It prints the counts on standard error at exit.

#include <stdio.h>

#include "gc/plugin.h"
#include "gc/spaces/region.h"

static _Atomic size_t objects, loads, stores, overwritten, copied;

static Ref allocate(Allocator *allocator, size_t bytes) {
    Ref object = buffer_take(&allocator->bump, (uint32_t)(bytes / WORD_BYTES));
    objects += object != 0;
    return object;
}

static Ref after_load(const Ref *place, Ref value) {
    (void)place;
    loads++;
    return value;
}

static void before_store(Ref holder, Ref *place, Ref value) {
    (void)holder;
    (void)value;
    overwritten += *place != 0;
}

static void after_store(Ref holder, Ref *place, Ref value) {
    (void)holder;
    (void)place;
    (void)value;
    stores++;
}

static void before_copy(Ref holder, Ref *to, const Ref *from, size_t count) {
    (void)holder;
    (void)to;
    (void)from;
    copied += count;
}

__attribute__((destructor)) static void report(void) {
    fprintf(stderr,
            "%zu small objects, %zu loads, %zu stores (%zu over a reference), %zu references copied\n",
            objects, loads, stores, overwritten, copied);
}

static size_t refill(Allocator *allocator, size_t bytes) {
    return region_refill(allocator, bytes, 0);
}

static void collect(Collection *collection) {
    region_trace(collection, pages_room());
    region_reclaim(collection);
}

static const Collector counting = {
    .name = "counting",
    .summary = "mark-region, counting allocations, loads and stores",
    .allocator = ALLOCATOR_CALL,
    .barrier = BARRIER_CALL,
    .hooks = {after_load, before_store, after_store, before_copy},
    .moves_objects = true,
    .compacts = true,
    .allocate = allocate,
    .refill = refill,
    .collect = collect,
    .check_edge = region_check_edge,
};

PLUGIN_COLLECTOR(counting)

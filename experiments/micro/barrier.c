// The cost of storing a reference in the heap under each barrier. The stores go round an array that fits in
// the first-level cache, or leap about one that does not, where the cards compete for the cache too.
#include "experiments/micro/micro.h"
#include "gc/access.h"
#include "gc/pages.h"

enum { STORES = 1 << 20 };

typedef struct Pattern {
    uint32_t length; // A power of two.
    uint32_t stride; // Odd, so that it comes to every element.
} Pattern;

static const Pattern sequential = {1 << 12, 1};
static const Pattern scattered = {1 << 22, 1000003};
static Ref array;

ALWAYS_INLINE uint64_t store_batch(BarrierKind kind, Pattern pattern) {
    char *heap = heap_base;
    Ref *elements = (Ref *)object_at(array);
    for (uint32_t i = 0; i < STORES; i++) {
        Ref *place = &elements[i * pattern.stride & (pattern.length - 1)];
        __atomic_store_n(place, i, __ATOMIC_RELEASE);
        barrier_after_store(kind, heap, array, place, i);
        KEEP(place);
    }
    return STORES;
}

static uint64_t no_barrier(const void *pattern) {
    return store_batch(BARRIER_NONE, *(const Pattern *)pattern);
}

static uint64_t card_barrier(const void *pattern) {
    return store_batch(BARRIER_CARD, *(const Pattern *)pattern);
}

void add_barrier_benchmarks(void) {
    array = pages_take(scattered.length * sizeof(Ref), 0);
    CHECK(array != 0);
    benchmark_add("store/sequential/none", no_barrier, &sequential);
    benchmark_add("store/sequential/card", card_barrier, &sequential);
    benchmark_add("store/scattered/none", no_barrier, &scattered);
    benchmark_add("store/scattered/card", card_barrier, &scattered);
}

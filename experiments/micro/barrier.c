// The cost of storing a reference in the heap under each barrier, when it has nothing new to log. The stores
// go round an array that fits in the first-level cache, or leap about one that does not, where the barrier's
// table competes for the cache too.
#include <string.h>

#include "experiments/micro/micro.h"
#include "gc/barriers.h"
#include "gc/pages.h"

enum { STORES = 1 << 20, LONGEST = 1 << 22, HEAP_BYTES_PER_LOG_BYTE = 8 * sizeof(Ref) };

typedef struct Pattern {
    const char *name;
    uint32_t length; // A power of two.
    uint32_t stride; // Odd, so that it comes to every element.
} Pattern;

typedef struct Subject {
    Pattern pattern;
    BarrierKind kind;
} Subject;

static Ref array;

ALWAYS_INLINE uint64_t store_batch(BarrierKind kind, Pattern pattern) {
    char *heap = heap_base;
    Ref holder = array;
    Ref *elements = ARRAY_DATA(Ref, holder);
    // The array is old and logged. The object barrier no longer watches it, while the field barrier does.
    object_at(holder)->state = kind == BARRIER_FIELD ? STATE_WATCHED : 0;
    for (uint32_t i = 0; i < STORES; i++) {
        Ref *place = &elements[i * pattern.stride & (pattern.length - 1)];
        barrier_before_store(kind, holder, place, i);
        __atomic_store_n(place, i, __ATOMIC_RELEASE);
        barrier_after_store(kind, heap, holder, place, i);
        KEEP(place);
    }
    return STORES;
}

// Each case is compiled for its own kind, as the handlers are.
static uint64_t store(const void *argument) {
    const Subject *subject = argument;
    switch (subject->kind) {
    case BARRIER_NONE: return store_batch(BARRIER_NONE, subject->pattern);
    case BARRIER_CARD: return store_batch(BARRIER_CARD, subject->pattern);
    case BARRIER_OBJECT: return store_batch(BARRIER_OBJECT, subject->pattern);
    case BARRIER_FIELD: return store_batch(BARRIER_FIELD, subject->pattern);
    case BARRIER_SNAPSHOT: return store_batch(BARRIER_SNAPSHOT, subject->pattern);
    case BARRIER_CALL: return store_batch(BARRIER_CALL, subject->pattern);
    }
    __builtin_unreachable();
}

void add_barrier_benchmarks(void) {
    static const Pattern patterns[] = {{"sequential", 1 << 12, 1}, {"scattered", LONGEST, 1000003}};
    static Subject subjects[COUNT_OF(patterns)][BARRIER_CALL + 1];
    array = pages_take(sizeof(Array) + LONGEST * sizeof(Ref), 0);
    CHECK(array != 0);
    barrier_logged_fields = memset(pages_side_table(HEAP_BYTES_PER_LOG_BYTE), UINT8_MAX,
                                   heap_address_bytes / HEAP_BYTES_PER_LOG_BYTE);
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        for (BarrierKind kind = BARRIER_NONE; kind <= BARRIER_CALL; kind++) {
            subjects[i][kind] = (Subject){patterns[i], kind};
            SCOPED_TEXT(name);
            text_add(&name, "store/%s/%s", patterns[i].name, barrier_names[kind]);
            benchmark_add(text_string(&name), store, &subjects[i][kind]);
        }
    }
}

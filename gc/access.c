#include "gc/access.h"

#include <string.h>

static void copy_one_by_one(Ref holder, Ref *to, const Ref *from, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t index = to < from ? i : count - 1 - i;
        heap_store(holder, &to[index], heap_load(&from[index]));
    }
}

// Whether the barrier has something to do for each reference that is copied.
static bool watches_each_store(Ref holder) {
    switch (barrier_kind) {
    case BARRIER_OBJECT:
    case BARRIER_FIELD: return is_watched(heap_base, holder);
    case BARRIER_SNAPSHOT: return barrier_snapshot_active;
    case BARRIER_CALL: return collector->hooks.before_copy == NULL;
    default: return false;
    }
}

void heap_copy(Ref holder, Ref *to, const Ref *from, size_t count) {
    if (count == 0) return;
    if (unlikely(barrier_kind != BARRIER_CARD)) {
        if (watches_each_store(holder)) return copy_one_by_one(holder, to, from, count);
        if (barrier_kind == BARRIER_CALL) collector->hooks.before_copy(holder, to, from, count);
    }
    atomic_thread_fence(memory_order_release);
    // glibc moves aligned words whole, so a racing reader never sees half a reference.
    memmove(to, from, count * sizeof(Ref));
    if (barrier_kind != BARRIER_CARD) return;
    uint8_t *first = card_of(heap_base, to);
    uint8_t *last = card_of(heap_base, to + count - 1);
    // The cards at the ends cover other objects too, so other threads may be marking them.
    __atomic_store_n(first, CARD_DIRTY, __ATOMIC_RELAXED);
    __atomic_store_n(last, CARD_DIRTY, __ATOMIC_RELAXED);
    if (last - first > 1) memset(first + 1, CARD_DIRTY, (size_t)(last - first - 1));
}

void heap_copy_fields(Ref copy, Ref original) {
    const Class *class = class_of(original);
    memcpy(object_at(copy) + 1, object_at(original) + 1, class->instance_bytes - sizeof(Object));
    // The built-in barriers have nothing to learn from stores into a new object.
    if (likely(barrier_kind != BARRIER_CALL)) return;
    for (uint32_t i = 0; i < class->reference_count; i++) {
        uint32_t offset = class->reference_offsets[i];
        *(Ref *)object_field(copy, offset) = 0;
        field_set(copy, offset, field_get(original, offset));
    }
}

// The access layer. Outside the instruction handlers, every load and store of a reference in the heap goes
// through here, so that it meets the collector's barrier. Nothing here collects.
//
// `place` is a field or element of `holder`. For a static field, which is a root, `holder` is null.
#pragma once

#include "core/model/collector.h"

extern const Collector *collector INTERNAL;

enum { CARD_CLEAN, CARD_DIRTY };

ALWAYS_INLINE uint8_t *card_of(char *heap, const void *place) {
    return (uint8_t *)heap - CARDS_BELOW_HEAP + ((size_t)((const char *)place - heap) >> CARD_SHIFT);
}

// What follows a store into the heap. `kind` is a constant wherever a handler inlines this.
ALWAYS_INLINE void barrier_after_store(BarrierKind kind, char *heap, const Ref *place) {
    if (kind == BARRIER_CARD) *card_of(heap, place) = CARD_DIRTY;
}

ALWAYS_INLINE Ref heap_load(const Ref *place) {
    return __atomic_load_n(place, __ATOMIC_ACQUIRE);
}

// A release store, so that whoever reads the reference sees the object's header and final fields.
ALWAYS_INLINE void heap_store(Ref holder, Ref *place, Ref value) {
    __atomic_store_n(place, value, __ATOMIC_RELEASE);
    if (holder != 0) barrier_after_store(collector->barrier, heap_base, place);
}

ALWAYS_INLINE void heap_store_volatile(Ref holder, Ref *place, Ref value) {
    heap_store(holder, place, value);
    atomic_thread_fence(memory_order_seq_cst);
}

// Returns what was there before.
ALWAYS_INLINE Ref heap_compare_exchange(Ref holder, Ref *place, Ref expected, Ref value) {
    bool stored =
        __atomic_compare_exchange_n(place, &expected, value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
    if (stored && holder != 0) barrier_after_store(collector->barrier, heap_base, place);
    return expected;
}

// Copies words that are or may be references into `holder`. The ranges may overlap.
void heap_copy(Ref holder, Ref *to, const Ref *from, size_t count);

ALWAYS_INLINE Ref field_get(Ref holder, size_t offset) {
    return heap_load(object_field(holder, offset));
}

ALWAYS_INLINE void field_set(Ref holder, size_t offset, Ref value) {
    heap_store(holder, object_field(holder, offset), value);
}

ALWAYS_INLINE Ref element_get(Ref array, size_t index) {
    return heap_load(&ARRAY_DATA(Ref, array)[index]);
}

ALWAYS_INLINE void element_set(Ref array, size_t index, Ref value) {
    heap_store(array, &ARRAY_DATA(Ref, array)[index], value);
}

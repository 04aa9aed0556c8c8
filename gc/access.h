// The access layer. Outside the instruction handlers, every load and store of a reference in the heap goes
// through here, so that it meets the collector's barrier. Nothing here collects.
//
// `place` is a field or element of `holder`. For a static field, which is a root, `holder` is null.
#pragma once

#include "core/model/class.h"
#include "gc/barriers.h"

ALWAYS_INLINE Ref heap_load(const Ref *place) {
    return barrier_after_load(barrier_kind, place, __atomic_load_n(place, __ATOMIC_ACQUIRE));
}

// For a reference that was held weakly, by a Reference or a weak handle, and that the program now gets.
ALWAYS_INLINE Ref heap_keep_alive(Ref ref) {
    if (unlikely(barrier_snapshot_active) && ref != 0) barrier_log_overwritten(ref);
    return ref;
}

// For a field that could be the referent of a Reference.
ALWAYS_INLINE Ref heap_load_any(Ref holder, const Ref *place) {
    Ref ref = heap_load(place);
    bool may_be_weak =
        unlikely(barrier_snapshot_active) && holder != 0 && class_of(holder)->shape >= SHAPE_SOFT;
    return may_be_weak ? heap_keep_alive(ref) : ref;
}

// A release store, so that whoever reads the reference sees the object's header and final fields.
ALWAYS_INLINE void heap_store(Ref holder, Ref *place, Ref value) {
    if (holder != 0) barrier_before_store(barrier_kind, holder, place, value);
    __atomic_store_n(place, value, __ATOMIC_RELEASE);
    if (holder != 0) barrier_after_store(barrier_kind, heap_base, holder, place, value);
}

ALWAYS_INLINE void heap_store_volatile(Ref holder, Ref *place, Ref value) {
    heap_store(holder, place, value);
    atomic_thread_fence(memory_order_seq_cst);
}

// Copies references into the array `holder`. The ranges may overlap.
void heap_copy(Ref holder, Ref *to, const Ref *from, size_t count);
// Copies every field of an instance into one of the same class that has just been allocated.
void heap_copy_fields(Ref copy, Ref original);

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

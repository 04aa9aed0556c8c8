// How jdk.internal.misc.Unsafe names a place: by a base object and an offset in it, or by null and an
// address. A static field is not in the heap, so its base is only there to keep its class alive, and its
// offset is its address with a flag.
#pragma once

#include "core/runtime/library.h"

#define STATIC_OFFSET_FLAG (INT64_C(1) << 62)

ALWAYS_INLINE int64_t unsafe_offset_of(const Field *field) {
    return field->address != NULL ? (int64_t)field->address | STATIC_OFFSET_FLAG : field->offset;
}

// The object that holds the place that a base and an offset name, or 0 if the place is outside the heap.
ALWAYS_INLINE Ref unsafe_holder(const Slot *name) {
    return (name[1].as_long & STATIC_OFFSET_FLAG) != 0 ? 0 : name[0].as_ref;
}

ALWAYS_INLINE void *unsafe_place(const Slot *name) {
    Ref holder = unsafe_holder(name);
    return likely(holder != 0) ? object_field(holder, name[1].bits)
                               : (void *)(name[1].as_long & ~STATIC_OFFSET_FLAG);
}

// Throws what the class library expects when memory cannot be touched, as when a mapped file has shrunk.
Slot unsafe_throw_fault(Thread *thread, Slot *args);

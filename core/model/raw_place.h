// How jdk.internal.misc.Unsafe names a place: by an object and an offset in it, or by null and an address.
// A static field is not in the heap, so its object is only there to keep its class alive, and its offset is
// its address with bit 62 set.
#pragma once

#include "core/model/class.h"

ALWAYS_INLINE int64_t raw_offset_of(const Field *field) {
    return field->address != NULL ? (int64_t)field->address | (INT64_C(1) << 62) : field->offset;
}

// The object that holds the place, or 0 if the place is outside the heap.
ALWAYS_INLINE Ref raw_holder(Slot object, Slot offset) {
    return unlikely((offset.bits >> 62) == 1) ? 0 : object.as_ref;
}

ALWAYS_INLINE void *raw_place(char *heap, Ref holder, Slot offset) {
    return likely(holder != 0) ? (char *)object_in(heap, holder) + offset.bits
                               : (void *)(offset.bits << 2 >> 2);
}

// Fills and copies of any length. They go in steps and poll between them, so that a huge array does not hold
// up a safepoint. All of them may collect.
#pragma once

#include "core/model/thread.h"

// A step takes some microseconds. Code that cannot poll, such as an intrinsic, does no more than this at
// once.
#define BULK_STEP_BYTES (128 * KB)

// A place that stays right when objects move: an offset in an object or, without one, an address.
typedef struct Anchor {
    Handle object;
    uintptr_t offset;
} Anchor;

ALWAYS_INLINE char *anchor_place(Anchor anchor) {
    return anchor.object != NULL ? object_field(*anchor.object, anchor.offset) : (char *)anchor.offset;
}

ALWAYS_INLINE Anchor anchor_outside_heap(const void *address) {
    return (Anchor){NULL, (uintptr_t)address};
}

ALWAYS_INLINE Anchor anchor_of_element(Handle array, size_t index) {
    const Class *class = class_of(*array);
    return (Anchor){array, class->instance_bytes + (index << class->element_shift)};
}

// In all three the ranges may overlap. The first two are not for references.
void bulk_copy(Thread *thread, Anchor to, Anchor from, size_t bytes);
// It also reverses the bytes of each element.
void bulk_copy_swapped(Thread *thread, Anchor to, Anchor from, size_t bytes, size_t element_bytes);
// The caller has checked that the elements, of any type, fit the other array.
void bulk_copy_elements(Thread *thread, Handle to, size_t to_index, Handle from, size_t from_index,
                        size_t count);

void bulk_fill(Thread *thread, Anchor to, uint8_t value, size_t bytes);

// For a loop over references, which calls this with the index of each.
void bulk_poll(Thread *thread, size_t index);

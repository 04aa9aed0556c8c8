#include "gc/bulk.h"

#include <string.h>

#include "gc/access.h"
#include "threads/safepoint.h"

// What one step does. `holder` is the object that `to` is in, if any.
typedef void Step(Ref holder, char *to, const char *from, size_t bytes, size_t argument);

// Going away from the overlap, no step overwrites what a later one has to read.
ALWAYS_INLINE void in_steps(Thread *thread, Anchor to, Anchor from, size_t bytes, Step *step,
                            size_t argument) {
    bool backwards =
        deref(to.object) == deref(from.object) && to.offset > from.offset && to.offset - from.offset < bytes;
    for (size_t done = 0; done < bytes; done += BULK_STEP_BYTES) {
        if (done > 0) safepoint_poll(thread);
        size_t size = MIN(bytes - done, BULK_STEP_BYTES);
        size_t start = backwards ? bytes - done - size : done;
        step(deref(to.object), anchor_place(to) + start, anchor_place(from) + start, size, argument);
    }
}

static void move_bytes(Ref holder, char *to, const char *from, size_t bytes, size_t unused) {
    (void)holder, (void)unused;
    memmove(to, from, bytes);
}

static void move_references(Ref holder, char *to, const char *from, size_t bytes, size_t unused) {
    (void)unused;
    heap_copy(holder, (Ref *)to, (const Ref *)from, bytes / sizeof(Ref));
}

static void move_swapped(Ref holder, char *to, const char *from, size_t bytes, size_t element_bytes) {
    move_bytes(holder, to, from, bytes, 0);
    for (char *element = to; element < to + bytes; element += element_bytes) {
        for (char *low = element, *high = element + element_bytes - 1; low < high; low++, high--) {
            char kept = *low;
            *low = *high;
            *high = kept;
        }
    }
}

static void set_bytes(Ref holder, char *to, const char *unused, size_t bytes, size_t value) {
    (void)holder, (void)unused;
    memset(to, (int)value, bytes);
}

void bulk_copy(Thread *thread, Anchor to, Anchor from, size_t bytes) {
    in_steps(thread, to, from, bytes, move_bytes, 0);
}

void bulk_copy_swapped(Thread *thread, Anchor to, Anchor from, size_t bytes, size_t element_bytes) {
    in_steps(thread, to, from, bytes, move_swapped, element_bytes);
}

void bulk_copy_elements(Thread *thread, Handle to, size_t to_index, Handle from, size_t from_index,
                        size_t count) {
    const Class *class = class_of(*to);
    in_steps(thread, anchor_of_element(to, to_index), anchor_of_element(from, from_index),
             count << class->element_shift,
             class->shape == SHAPE_REFERENCE_ARRAY ? move_references : move_bytes, 0);
}

void bulk_fill(Thread *thread, Anchor to, uint8_t value, size_t bytes) {
    in_steps(thread, to, to, bytes, set_bytes, value);
}

void bulk_poll(Thread *thread, size_t index) {
    enum { ELEMENTS_PER_POLL = 2048 };
    if (index % ELEMENTS_PER_POLL == ELEMENTS_PER_POLL - 1) safepoint_poll(thread);
}

// Moving objects out of condemned blocks.
//
// An object that has moved leaves its new reference in its old header. One that cannot move, because it is
// pinned or there is no room, is marked where it lies, and its block is kept. So running out of room never
// fails a collection, and a copy reserve may be an estimate.
//
// Workers that race for an object in a shared block each copy it, and the first to change its header wins.
#pragma once

#include "core/base/cpu.h"
#include "gc/allocator.h"
#include "gc/trace.h"

// Beside FORWARDED in the class id, until the trace is over: the object stays where it is.
enum { STAYING = 2 };
// So many words beyond a copy are fetched early, or the atomic operation after it would wait for its stores.
enum { COPY_AHEAD = 192 };

// Where a copy goes. `ref` is 0 if there is no room.
typedef struct Destination {
    Ref ref;
    uint32_t state; // For the copy's header.
    bool is_marked; // Its space wants it marked.
} Destination;

// Finds room for an object of this size, with this state in its header.
typedef Destination Placer(Tracer *tracer, uint32_t words, uint32_t state);

// Both words of an object's header, to be read and changed as one.
typedef union Header {
    uint64_t bits;
    struct {
        ClassId class_id;
        uint32_t state;
    };
} Header;

// Leaves the condemned object of a slot where it is, unless another worker has just moved it.
Found evacuate_stay(Tracer *tracer, Ref *slot);

// All but the header. Most objects are tiny, and a few overlapping moves cost less than a loop's mispredicted
// end.
ALWAYS_INLINE void copy_body(uint64_t *to, const uint64_t *from, size_t words) {
    if (likely(words <= 4)) {
        // In an object of one word these are the header, which another worker may be forwarding.
        to[words > 1] = __atomic_load_n(&from[words > 1], __ATOMIC_RELAXED);
        to[words / 2] = __atomic_load_n(&from[words / 2], __ATOMIC_RELAXED);
        to[words - 1] = __atomic_load_n(&from[words - 1], __ATOMIC_RELAXED);
    } else if (words <= 9) {
        memcpy(to + 1, from + 1, 4 * WORD_BYTES);
        memcpy(to + words - 4, from + words - 4, 4 * WORD_BYTES);
    } else if (words <= 17) {
        memcpy(to + 1, from + 1, 8 * WORD_BYTES);
        memcpy(to + words - 8, from + words - 8, 8 * WORD_BYTES);
    } else {
        memcpy(to + 1, from + 1, (words - 1) * WORD_BYTES);
    }
}

// For a header that is no longer as the program left it.
ALWAYS_INLINE Found follow_forward(Ref *slot, Header header) {
    if ((header.class_id & FORWARDED) != 0) __atomic_store_n(slot, header.state, __ATOMIC_RELAXED);
    return (Found){0};
}

// What a Mover does. It returns the object if this call is the first to keep it.
ALWAYS_INLINE Found evacuate(Tracer *tracer, Ref *slot, Placer *place) {
    char *heap = heap_base;
    Ref ref = __atomic_load_n(slot, __ATOMIC_RELAXED);
    if (unlikely(block_kind(ref) != BLOCK_CONDEMNED)) return (Found){0};
    uint64_t *from = (uint64_t *)object_in(heap, ref);
    Header header = {__atomic_load_n(from, __ATOMIC_ACQUIRE)};
    if ((header.class_id & (FORWARDED | STAYING)) != 0) return follow_forward(slot, header);

    const Class *class = class_in(heap, header.class_id);
    uint32_t words = object_words(class, (const Object *)from);
    Destination copy = place(tracer, words, header.state);
    if (unlikely(copy.ref == 0)) return evacuate_stay(tracer, slot);
    uint64_t *to = (uint64_t *)object_in(heap, copy.ref);
    cpu_prefetch_to_write(to + words + COPY_AHEAD);
    copy_body(to, from, words);
    *to = (Header){.class_id = header.class_id, .state = copy.state}.bits;

    Header forward = {.class_id = header.class_id | FORWARDED, .state = copy.ref};
    if (owns_block_of(tracer, ref)) {
        __atomic_store_n(from, forward.bits, __ATOMIC_RELEASE);
    } else if (!__atomic_compare_exchange_n(from, &header.bits, forward.bits, false, __ATOMIC_ACQ_REL,
                                            __ATOMIC_ACQUIRE)) {
        return follow_forward(slot, header);
    }
    if (copy.is_marked) {
        set_mark(copy.ref);
        trace_count_marked(tracer, copy.ref, words);
    } else {
        tracer->words += words;
    }
    __atomic_store_n(slot, copy.ref, __ATOMIC_RELAXED);
    return (Found){copy.ref, class};
}

// Call right after `trace_begin`, so that pinned arrays stay.
void evacuate_begin(Tracer *tracer);
// Call after the trace. It hands each block in which objects have stayed to `adopt`, which must give it
// another kind. Those objects are marked. Then it frees the blocks that are still condemned.
void evacuate_end(void (*adopt)(Ref block));

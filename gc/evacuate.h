// Moving objects out of condemned blocks.
//
// An object that has moved leaves its new reference in its old header. One that cannot move, because it is
// pinned or there is no room, is forwarded to itself until the trace is over. So running out of room never
// fails a collection, and a copy reserve may be an estimate.
#pragma once

#include "gc/trace.h"

// Where copies go: the rest of a block, or of a hole in one.
typedef struct CopyBuffer {
    Ref cursor;
    Ref limit;
} CopyBuffer;

// Returns the place for a copy of this many words, or 0 if there is no room.
typedef Ref CopyAllocator(uint32_t words);

ALWAYS_INLINE Ref copy_buffer_take(CopyBuffer *buffer, uint32_t words) {
    Ref copy = buffer->cursor;
    if (unlikely(words > buffer->limit - copy)) return 0;
    buffer->cursor = copy + words;
    return copy;
}

// Leaves a condemned object where it is, and returns it.
Ref evacuate_stay(Tracer *tracer, Ref ref);

// The slot visitor's part for an object in a condemned block. Returns where the object is now.
ALWAYS_INLINE Ref evacuate(Tracer *tracer, Ref ref, CopyAllocator *allocate) {
    Object *object = object_at(ref);
    ClassId class_id = object->class_id;
    if ((class_id & FORWARDED) != 0) return load_relaxed(&object->state);

    uint32_t words = (uint32_t)(object_bytes(class_in(heap_base, class_id), ref) / WORD_BYTES);
    Ref copy = allocate(words);
    if (unlikely(copy == 0)) return evacuate_stay(tracer, ref);
    uint64_t *to = (uint64_t *)object_at(copy);
    const uint64_t *from = (const uint64_t *)object;
    if (words > 16) {
        memcpy(to, from, words * WORD_BYTES);
    } else {
#pragma clang loop vectorize(disable) unroll(disable)
        for (uint32_t i = 0; i < words; i++) to[i] = from[i];
    }
    object->class_id = class_id | FORWARDED;
    store_relaxed(&object->state, copy);
    trace_push(tracer, copy);
    return copy;
}

// Call after condemning blocks and before visiting anything, so that pinned arrays stay.
void evacuate_begin(Tracer *tracer);
// Call after the trace. It hands each object that stayed to `adopt`, which must give its block another
// kind. Then it frees the blocks that are still condemned.
void evacuate_end(void (*adopt)(Ref ref));

// Objects and references.
//
// A reference is 32 bits, wherever it is kept, and decodes as heap_base + 8 x reference. A collection may
// move objects, so C code holds a bare Ref only until the next call that may collect; across such a call
// it holds a Handle (thread.h).
//
// One reservation holds the heap and, at fixed distances below it, the tables that handlers read. One
// register therefore reaches them all:
//
//     | classes | cards | guard page | heap ...
//                                    ^ heap_base
#pragma once

#include "core/base/util.h"

typedef uint32_t Ref; // 0 is null.

#define WORD_BYTES ((size_t)8)
#define MAX_HEAP_BYTES (32 * GB)
#define CARD_SHIFT 9

#define CLASS_REGION_BYTES (1 * GB)
#define GUARD_BELOW_HEAP (2 * MB)
#define CARDS_BELOW_HEAP (GUARD_BELOW_HEAP + (MAX_HEAP_BYTES >> CARD_SHIFT))
#define CLASSES_BELOW_HEAP (CARDS_BELOW_HEAP + CLASS_REGION_BYTES)

extern char *heap_base INTERNAL;

// Reserves the address space above, with `heap_bytes` for the heap. Returns false if there is not enough.
bool address_space_reserve(size_t heap_bytes);

// A class, as its offset in the class region. It is a multiple of 8, and never 0.
typedef uint32_t ClassId;

typedef struct Object {
    ClassId class_id;       // During a collection, FORWARDED may be set in it.
    _Atomic uint32_t state; // The bits below or, once FORWARDED, the reference of the copy.
} Object;

enum {
    FORWARDED = 1,

    STATE_LOCKED = 1 << 0,    // Some thread holds the lock; its lock stack says which.
    STATE_CONTENDED = 1 << 1, // Some thread sleeps until the lock is free.
    STATE_WATCHED = 1 << 2,   // The object and field barriers log stores into it.
    // Bits 3 to 6 are the collector's.
    STATE_HASH_SHIFT = 7, // The identity hash, or 0 while there is none.
};

typedef struct Array {
    Object header;
    int32_t length;
} Array;

_Static_assert(sizeof(Object) == 8 && sizeof(Array) == 12, "the headers are two and three 32-bit words");

// Where an array's elements start. Bytes start at 16, like longs, because before JDK 25 the class library
// lets a program view a byte[] as aligned longs.
ALWAYS_INLINE size_t array_data_offset(size_t element_bytes) {
    return element_bytes == 1 || element_bytes == 8 ? 16 : 12;
}

ALWAYS_INLINE Object *object_in(char *heap, Ref ref) {
    return (Object *)(heap + ref * WORD_BYTES);
}

ALWAYS_INLINE Object *object_at(Ref ref) {
    return object_in(heap_base, ref);
}

ALWAYS_INLINE void *object_field(Ref ref, size_t offset) {
    return (char *)object_at(ref) + offset;
}

ALWAYS_INLINE int32_t array_length(Ref array) {
    return ((Array *)object_at(array))->length;
}

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define ARRAY_DATA(Type, array) ((Type *)object_field(array, array_data_offset(sizeof(Type))))

// The object's identity hash. If it has none yet, it gets the next from the generator.
uint32_t object_hash(Ref ref, uint32_t *generator);

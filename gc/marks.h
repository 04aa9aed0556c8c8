// The mark bits: a side table with a bit for each word of the heap, set for the first word of an object.
// The bits of free blocks and pages are clear.
//
// Bits are set a byte at a time, so threads that own different lines of the heap never disturb each other.
#pragma once

#include <string.h>

#include "gc/pages.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the bits are set in bytes and read in words");

enum { BLOCK_MARK_WORDS = BLOCK_WORDS / 64 };

extern uint64_t *mark_bits INTERNAL;
// For each block of small objects, the words of those that are marked. It is exact once a trace has ended.
extern uint32_t *block_live_words INTERNAL;

ALWAYS_INLINE uint8_t *mark_byte(Ref ref) {
    return (uint8_t *)mark_bits + ref / 8;
}

ALWAYS_INLINE bool is_marked(Ref ref) {
    return (__atomic_load_n(mark_byte(ref), __ATOMIC_RELAXED) >> ref % 8 & 1) != 0;
}

// For an object on a line that no other thread marks on. Whoever sees the mark also sees the object.
ALWAYS_INLINE void set_mark(Ref ref) {
    uint8_t *byte = mark_byte(ref);
    __atomic_store_n(byte, (uint8_t)(*byte | 1 << ref % 8), __ATOMIC_RELEASE);
}

// For any object. Returns false if another thread was first.
ALWAYS_INLINE bool set_mark_atomically(Ref ref) {
    uint32_t bit = UINT32_C(1) << ref % 32;
    return (__atomic_fetch_or((uint32_t *)mark_bits + ref / 32, bit, __ATOMIC_RELAXED) & bit) == 0;
}

ALWAYS_INLINE void clear_mark(Ref ref) {
    *mark_byte(ref) &= (uint8_t)~(1 << ref % 8);
}

ALWAYS_INLINE void clear_block_marks(Ref block) {
    memset(&mark_bits[block / 64], 0, BLOCK_MARK_WORDS * sizeof(uint64_t));
    block_live_words[block_index(block)] = 0;
}

// Takes the lowest bit out of the mark word for the 64 words from `start`, and returns its object.
ALWAYS_INLINE Ref next_marked(Ref start, uint64_t *bits) {
    Ref ref = start + (Ref)__builtin_ctzl(*bits);
    *bits &= *bits - 1;
    return ref;
}

// The mark bits: a side table with a bit for each word of the heap, set for the first word of an object.
// The bits of free blocks and pages are clear.
#pragma once

#include <string.h>

#include "gc/pages.h"

enum { BLOCK_MARK_WORDS = BLOCK_WORDS / 64 };

extern uint64_t *mark_bits INTERNAL;

ALWAYS_INLINE bool is_marked(Ref ref) {
    return (mark_bits[ref / 64] >> ref % 64 & 1) != 0;
}

ALWAYS_INLINE void set_mark(Ref ref) {
    mark_bits[ref / 64] |= UINT64_C(1) << ref % 64;
}

ALWAYS_INLINE void clear_mark(Ref ref) {
    mark_bits[ref / 64] &= ~(UINT64_C(1) << ref % 64);
}

ALWAYS_INLINE void clear_block_marks(Ref block) {
    memset(&mark_bits[block / 64], 0, BLOCK_MARK_WORDS * sizeof(uint64_t));
}

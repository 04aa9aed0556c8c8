// Sets of small numbers, as arrays of 64-bit words. The caller knows how many words a set has.
#pragma once

#include <string.h>

#include "core/base/util.h"

ALWAYS_INLINE uint32_t set_words(uint32_t capacity) {
    return capacity / 64 + 1;
}

ALWAYS_INLINE bool set_has(const uint64_t *set, uint32_t member) {
    return (set[member / 64] >> member % 64 & 1) != 0;
}

ALWAYS_INLINE void set_add(uint64_t *set, uint32_t member) {
    set[member / 64] |= UINT64_C(1) << member % 64;
}

ALWAYS_INLINE void set_remove(uint64_t *set, uint32_t member) {
    set[member / 64] &= ~(UINT64_C(1) << member % 64);
}

ALWAYS_INLINE void set_copy(uint64_t *to, const uint64_t *from, uint32_t words) {
    if (words == 1) {
        *to = *from;
    } else {
        memcpy(to, from, words * sizeof *to);
    }
}

// Returns whether that added anything.
ALWAYS_INLINE bool set_add_all(uint64_t *to, const uint64_t *from, uint32_t words) {
    uint64_t added = 0;
    for (uint32_t i = 0; i < words; i++) {
        added |= from[i] & ~to[i];
        to[i] |= from[i];
    }
    return added != 0;
}

// The least member that is at least `from`, or UINT32_MAX.
ALWAYS_INLINE uint32_t set_next(const uint64_t *set, uint32_t words, uint32_t from) {
    for (uint32_t i = from / 64; i < words; i++) {
        uint64_t bits = i == from / 64 ? set[i] >> from % 64 << from % 64 : set[i];
        if (bits != 0) return 64 * i + (uint32_t)__builtin_ctzll(bits);
    }
    return UINT32_MAX;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name to declare.
#define set_each(member, set, words)                                      \
    for (uint32_t member = set_next(set, words, 0); member != UINT32_MAX; \
         member = set_next(set, words, member + 1))
// NOLINTEND(bugprone-macro-parentheses)

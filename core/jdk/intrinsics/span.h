// What the intrinsics over arrays share.
//
// An intrinsic cannot poll or throw. So it checks its own bounds, and leaves to the library's Java both the
// arguments that are wrong and the inputs that would keep a safepoint waiting.
#pragma once

#include <string.h>

#include "core/jdk/natives.h"

// The most bytes that an intrinsic goes through. The slowest take under a millisecond for them.
enum { LONGEST_SPAN = 1 << 20 };

// Where `count` elements start, from index `from` of an array whose elements have `size` bytes. NULL unless
// the array has them all. They are counted in `unit` bytes, so that a byte[] can stand for UTF-16 units.
ALWAYS_INLINE void *span_of_any_length(Slot array, size_t size, int64_t from, int64_t count, size_t unit) {
    if (unlikely(array.as_ref == 0 || (from | count) < 0 ||
                 (size_t)(from + count) * unit > (size_t)array_length(array.as_ref) * size))
        return NULL;
    char *start = object_field(array.as_ref, array_data_offset(size) + (size_t)from * unit);
    __builtin_assume(start != NULL);
    return start;
}

// The same, but also NULL if there are too many.
ALWAYS_INLINE void *span_of_units(Slot array, size_t size, int64_t from, int64_t count, size_t unit) {
    return unlikely((size_t)count * unit > LONGEST_SPAN) ? NULL
                                                         : span_of_any_length(array, size, from, count, unit);
}

ALWAYS_INLINE void *span_of(Slot array, size_t size, int64_t from, int64_t count) {
    return span_of_units(array, size, from, count, size);
}

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define SPAN(Type, array, from, count) ((Type *)span_of(array, sizeof(Type), from, count))

// For null it gives what `span_of` refuses.
ALWAYS_INLINE int32_t length_of(Slot array) {
    return likely(array.as_ref != 0) ? array_length(array.as_ref) : -1;
}

// Searching eight bytes at a time. A test gives a word whose lowest set bit is in the first byte wanted.
typedef enum WordTest {
    DIFFERS,     // From the same byte of the other span.
    HAS_BITS,    // Of the pattern.
    EQUALS_UNIT, // The pattern's, taking two bytes at a time.
} WordTest;

static const uint64_t EACH_BYTE = 0x0101010101010101, EACH_UNIT = 0x0001000100010001;

// A word may take in part of a header that another thread is changing. Those bytes are shifted out unused.
__attribute__((no_sanitize("thread"))) static inline uint64_t word_at(const char *place) {
    uint64_t word;
    memcpy(&word, place, sizeof word);
    return word;
}

// Sets the top bit of each byte or unit that is 0. `low_bits` has all their other bits.
ALWAYS_INLINE uint64_t zero_lanes(uint64_t word, uint64_t low_bits) {
    return ~(((word & low_bits) + low_bits) | word | low_bits);
}

ALWAYS_INLINE uint64_t test_word(WordTest test, const char *span, const char *other, uint64_t pattern,
                                 ptrdiff_t at) {
    uint64_t word = word_at(span + at);
    if (test == DIFFERS) return word ^ word_at(other + at);
    if (test == HAS_BITS) return word & pattern;
    return zero_lanes(word ^ pattern, 0x7FFF * EACH_UNIT);
}

// The offset of the first byte that passes the test, or else `bytes`.
ALWAYS_INLINE size_t span_search(WordTest test, const void *span, const void *other, uint64_t pattern,
                                 size_t bytes) {
    ptrdiff_t at = 0;
    ptrdiff_t end = (ptrdiff_t)bytes;
    for (; unlikely(end - at >= 64); at += 64) {
        uint64_t found = 0;
        for (ptrdiff_t i = 0; i < 64; i += 8) found |= test_word(test, span, other, pattern, at + i);
        if (found != 0) break;
    }
    for (; end - at > 8; at += 8) {
        uint64_t found = test_word(test, span, other, pattern, at);
        if (found != 0) return (size_t)at + (size_t)__builtin_ctzll(found) / 8;
    }
    if (at == end) return bytes;
    // The last word ends where the span does. It may start before it, at worst in the array's header.
    uint64_t found = test_word(test, span, other, pattern, end - 8) >> 8 * (8 - (end - at));
    return found != 0 ? (size_t)at + (size_t)__builtin_ctzll(found) / 8 : bytes;
}

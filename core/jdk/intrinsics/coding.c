// Intrinsics that fill arrays, and that move characters between bytes and UTF-16 units. Units are in a
// char[], or two bytes each in a byte[]; `size` is that of the array's elements.

#include "core/jdk/intrinsics/span.h"

enum { ABOVE_ASCII = 0xFF80, ABOVE_LATIN1 = 0xFF00 };

// The arguments of the next two are the source, an index, the destination, an index, and a count.

ALWAYS_INLINE bool widen_bytes(Slot *args, size_t size) {
    int32_t count = args[4].as_int;
    const uint8_t *restrict from = SPAN(uint8_t, args[0], args[1].as_int, count);
    uint16_t *restrict to = span_of_units(args[2], size, args[3].as_int, count, 2);
    if (from == NULL || to == NULL || args[0].as_ref == args[2].as_ref) return false;
    for (int32_t i = 0; i < count; i++) to[i] = from[i];
    return true;
}

// Stops at the first unit that has one of the `forbidden` bits, and yields how many it copied.
ALWAYS_INLINE bool narrow_units(Slot *args, size_t size, uint16_t forbidden) {
    const uint16_t *restrict from = span_of_units(args[0], size, args[1].as_int, args[4].as_int, 2);
    uint8_t *restrict to = SPAN(uint8_t, args[2], args[3].as_int, args[4].as_int);
    if (from == NULL || to == NULL || args[0].as_ref == args[2].as_ref) return false;
    size_t count = span_search(HAS_BITS, from, NULL, forbidden * EACH_UNIT, 2 * (size_t)args[4].as_int) / 2;
    // The mask matters only if another thread is changing the source.
    for (size_t i = 0; i < count; i++) to[i] = (uint8_t)(from[i] & ~forbidden);
    return yields(args, slot_of_int((int32_t)count));
}

INTRINSIC(inflate_to_chars) {
    return widen_bytes(args, 2);
}

INTRINSIC(inflate_to_bytes) {
    return widen_bytes(args, 1);
}

INTRINSIC(compress_chars) {
    return narrow_units(args, 2, ABOVE_LATIN1);
}

INTRINSIC(compress_bytes) {
    return narrow_units(args, 1, ABOVE_LATIN1);
}

INTRINSIC(encode_ascii) {
    return narrow_units(args, 2, ABOVE_ASCII);
}

// JDK 17 answers 0 unless all were copied.
ALWAYS_INLINE bool all_or_zero(Slot *args) {
    return yields(args, slot_of_int(args[0].as_int == args[4].as_int ? args[0].as_int : 0));
}

INTRINSIC(compress_all_chars) {
    return compress_chars(thread, args) && all_or_zero(args);
}

INTRINSIC(compress_all_bytes) {
    return compress_bytes(thread, args) && all_or_zero(args);
}

// The arguments are the source, the indices to start and end at, the destination, and an index.
INTRINSIC(units_to_chars) {
    int64_t count = (int64_t)args[2].as_int - args[1].as_int;
    const void *from = span_of_units(args[0], 1, args[1].as_int, count, 2);
    void *to = SPAN(uint16_t, args[3], args[4].as_int, count);
    if (from == NULL || to == NULL) return false;
    memcpy(to, from, 2 * (size_t)count);
    return true;
}

INTRINSIC(count_positives) {
    const void *bytes = SPAN(char, args[0], args[1].as_int, args[2].as_int);
    if (bytes == NULL) return false;
    size_t count = span_search(HAS_BITS, bytes, NULL, 0x80 * EACH_BYTE, (size_t)args[2].as_int);
    return yields(args, slot_of_int((int32_t)count));
}

INTRINSIC(has_negatives) {
    return count_positives(thread, args) && yields(args, slot_of_int(args[0].as_int != args[2].as_int));
}

// Two stores that may overlap fill any length from one width to twice that, so short arrays need no loop.
ALWAYS_INLINE bool fill_ends(char *to, size_t bytes, const void *pattern, size_t width) {
    memcpy(to, pattern, width);
    memcpy(to + bytes - width, pattern, width);
    return true;
}

ALWAYS_INLINE bool fill(Slot array, size_t size, int64_t from, int64_t end, Slot value) {
    char *to = span_of(array, size, from, end - from);
    if (to == NULL) return false;
    size_t bytes = (size_t)(end - from) * size;
    uint64_t mask = UINT64_MAX >> (64 - 8 * size);
    uint64_t word = (value.bits & mask) * (UINT64_MAX / mask);
    typedef uint64_t Pair __attribute__((vector_size(16)));
    Pair pair = {word, word};
    for (size_t at = 16; at + 16 < bytes; at += 16) memcpy(to + at, &pair, 16);
    if (bytes >= 16) return fill_ends(to, bytes, &pair, 16);
    if (bytes >= 8) return fill_ends(to, bytes, &word, 8);
    if (bytes >= 4) return fill_ends(to, bytes, &word, 4);
    if (bytes >= 2) return fill_ends(to, bytes, &word, 2);
    return bytes == 0 || fill_ends(to, bytes, &word, 1);
}

#define FILLS(size)                                                          \
    INTRINSIC(fill_##size) {                                                 \
        return fill(args[0], size, 0, length_of(args[0]), args[1]);          \
    }                                                                        \
    INTRINSIC(fill_range_##size) {                                           \
        return fill(args[0], size, args[1].as_int, args[2].as_int, args[3]); \
    }
FILLS(1)
FILLS(2)
FILLS(4)
FILLS(8)

#define FILLS_OF(type, size)                                               \
    {"fill", .intrinsic = fill_##size, .descriptor = "([" type type ")V"}, \
        {"fill", .intrinsic = fill_range_##size, .descriptor = "([" type "II" type ")V"}

const NativeClass coding_natives[] = {
    NATIVES_OF("java/lang/StringLatin1",
               {"inflate", .intrinsic = inflate_to_chars, .descriptor = "([BI[CII)V"},
               {"inflate", .intrinsic = inflate_to_bytes, .descriptor = "([BI[BII)V"}),
    NATIVES_OF("java/lang/StringUTF16",
               {"compress", .intrinsic = compress_all_chars, .descriptor = "([CI[BII)I", .until = 17},
               {"compress", .intrinsic = compress_all_bytes, .descriptor = "([BI[BII)I", .until = 17},
               {"compress", .intrinsic = compress_chars, .descriptor = "([CI[BII)I"},
               {"compress", .intrinsic = compress_bytes, .descriptor = "([BI[BII)I"},
               {"getChars", .intrinsic = units_to_chars, .descriptor = "([BII[CI)V"}),
    NATIVES_OF("java/lang/StringCoding",
               {"hasNegatives", .intrinsic = has_negatives, .descriptor = "([BII)Z"},
               {"countPositives", .intrinsic = count_positives, .descriptor = "([BII)I"},
               {"implEncodeISOArray", .intrinsic = compress_bytes, .descriptor = "([BI[BII)I"},
               {"implEncodeAsciiArray", .intrinsic = encode_ascii, .descriptor = "([CI[BII)I"}),
    NATIVES_OF("sun/nio/cs/ISO_8859_1$Encoder",
               {"implEncodeISOArray", .intrinsic = compress_chars, .descriptor = "([CI[BII)I"}),
    NATIVES_OF("java/util/Arrays", FILLS_OF("B", 1), FILLS_OF("C", 2), FILLS_OF("S", 2), FILLS_OF("I", 4),
               FILLS_OF("F", 4), FILLS_OF("J", 8), FILLS_OF("D", 8)),
    {0},
};

// Intrinsics that compare, search and hash strings and arrays. A string's characters are in a byte[], as
// either Latin-1 bytes or UTF-16 units.

#include "core/jdk/intrinsics/span.h"

ALWAYS_INLINE size_t first_difference(const void *a, const void *b, size_t bytes) {
    return span_search(DIFFERS, a, b, 0, bytes);
}

INTRINSIC(equal_bytes) {
    int32_t length = length_of(args[0]);
    if (unlikely(args[0].as_ref == 0 || args[1].as_ref == 0)) return false;
    if (length != length_of(args[1])) return yields(args, slot_of_int(false));
    if (unlikely(length > LONGEST_SPAN)) return false;
    size_t same =
        first_difference(ARRAY_DATA(char, args[0].as_ref), ARRAY_DATA(char, args[1].as_ref), (size_t)length);
    return yields(args, slot_of_int(same == (size_t)length));
}

ALWAYS_INLINE bool mismatch(Slot *args, size_t size, Slot a, int32_t a_from, Slot b, int32_t b_from,
                            int32_t count) {
    const void *left = span_of(a, size, a_from, count);
    const void *right = span_of(b, size, b_from, count);
    if (left == NULL || right == NULL) return false;
    int32_t index = (int32_t)(first_difference(left, right, (size_t)count * size) / size);
    return yields(args, slot_of_int(index == count ? -1 : index));
}

#define MISMATCHES(size)                                                                               \
    INTRINSIC(mismatch_##size) {                                                                       \
        return mismatch(args, size, args[0], 0, args[1], 0, args[2].as_int);                           \
    }                                                                                                  \
    INTRINSIC(mismatch_from_##size) {                                                                  \
        return mismatch(args, size, args[0], args[1].as_int, args[2], args[3].as_int, args[4].as_int); \
    }
MISMATCHES(1)
MISMATCHES(2)
MISMATCHES(4)
MISMATCHES(8)

ALWAYS_INLINE int32_t character(const void *text, size_t unit, size_t index) {
    return unit == 1 ? ((const uint8_t *)text)[index] : ((const uint16_t *)text)[index];
}

// Of two strings whose characters take `a_unit` and `b_unit` bytes.
ALWAYS_INLINE bool compare(Slot *args, size_t a_unit, size_t b_unit) {
    int32_t a_length = length_of(args[0]) >> (a_unit - 1);
    int32_t b_length = length_of(args[1]) >> (b_unit - 1);
    int32_t count = MIN(a_length, b_length);
    const void *a = span_of_units(args[0], 1, 0, count, a_unit);
    const void *b = span_of_units(args[1], 1, 0, count, b_unit);
    if (a == NULL || b == NULL) return false;
    size_t at = a_unit == b_unit ? first_difference(a, b, (size_t)count * a_unit) / a_unit : 0;
    while (a_unit != b_unit && at < (size_t)count && character(a, a_unit, at) == character(b, b_unit, at))
        at++;
    return yields(args,
                  slot_of_int(at == (size_t)count ? a_length - b_length
                                                  : character(a, a_unit, at) - character(b, b_unit, at)));
}

INTRINSIC(compare_narrow) {
    return compare(args, 1, 1);
}

INTRINSIC(compare_wide) {
    return compare(args, 2, 2);
}

INTRINSIC(compare_mixed) {
    return compare(args, 1, 2);
}

// The arguments are the text, the character, and the indices to start and end at. A long text is left to Java
// only if its first stretch has no match, since programs step through one from match to match.
ALWAYS_INLINE bool find_character(Slot *args, size_t unit) {
    int64_t from = args[2].as_int;
    int64_t count = args[3].as_int - from;
    const char *text = span_of_any_length(args[0], 1, from, count, unit);
    if (text == NULL || (uint32_t)args[1].as_int >> 8 * unit != 0) return false;
    size_t bytes = MIN((size_t)count * unit, LONGEST_SPAN);
    const char *found = unit == 1 ? memchr(text, args[1].as_int, bytes) : NULL;
    size_t at = unit == 2       ? span_search(EQUALS_UNIT, text, NULL, args[1].bits * EACH_UNIT, bytes)
                : found != NULL ? (size_t)(found - text)
                                : bytes;
    if (at < bytes) return yields(args, slot_of_int((int32_t)(from + (int64_t)(at / unit))));
    return bytes == (size_t)count * unit && yields(args, slot_of_int(-1));
}

INTRINSIC(find_narrow_character) {
    return find_character(args, 1);
}

INTRINSIC(find_wide_character) {
    return find_character(args, 2);
}

// Tries eight places at a time for the word's first and last bytes. If those often match in vain, it turns to
// the C library, whose search takes linear time but first builds a table.
__attribute__((noinline)) static const char *find_bytes(const char *text, size_t bytes, const char *word,
                                                        size_t word_bytes) {
    enum { MOST_FAILURES = 16 };
    if (word_bytes > bytes) return NULL;
    size_t last = word_bytes - 1;
    size_t places = bytes - last;
    size_t failures = 0;
    for (size_t at = 0; at < places; at += 8) {
        // The last words end where the places do, as in `span_search`.
        size_t end = MIN(at + 8, places);
        uint64_t differences = (word_at(text + end - 8) ^ (uint8_t)word[0] * EACH_BYTE) |
                               (word_at(text + end - 8 + last) ^ (uint8_t)word[last] * EACH_BYTE);
        uint64_t hits = zero_lanes(differences, 0x7F * EACH_BYTE) >> 8 * (at + 8 - end);
        for (; hits != 0; hits &= hits - 1) {
            const char *place = text + at + __builtin_ctzll(hits) / 8;
            if (last < 2 || first_difference(place, word, last) == last) return place;
            if (++failures == MOST_FAILURES) return memmem(text + at, bytes - at, word, word_bytes);
        }
    }
    return NULL;
}

// Setting up the search above takes longer than trying each place in a short text.
ALWAYS_INLINE const char *find_in_short(const char *text, size_t bytes, const char *word, size_t word_bytes) {
    for (const char *place = text; place + word_bytes <= text + bytes; place++) {
        if (*place != *word) continue;
        size_t same = 1;
        while (same < word_bytes && place[same] == word[same]) same++;
        if (same == word_bytes) return place;
    }
    return NULL;
}

// The arguments are the text, its length, the word, its length, and the index to start at.
INTRINSIC(find_narrow_string) {
    int64_t from = args[4].as_int;
    int64_t count = args[1].as_int - from;
    const char *text = span_of_any_length(args[0], 1, from, count, 1);
    const char *word = SPAN(char, args[2], 0, args[3].as_int);
    if (text == NULL || word == NULL || args[3].as_int == 0) return false;
    const char *found =
        count <= 8 ? find_in_short(text, (size_t)count, word, (size_t)args[3].as_int)
                   : find_bytes(text, (size_t)MIN(count, LONGEST_SPAN), word, (size_t)args[3].as_int);
    if (found != NULL) return yields(args, slot_of_int((int32_t)(from + (found - text))));
    return count <= LONGEST_SPAN && yields(args, slot_of_int(-1));
}

// hash = 31 x hash + element, four at a time, so that most multiplications need not wait for the one before.
// The array's elements have `size` bytes, and are read as values of `Type`.
#define HASH(name, Type, size, seed)                                                                         \
    INTRINSIC(name) {                                                                                        \
        int32_t count = length_of(args[0]) >> (sizeof(Type) > (size));                                       \
        const Type *at = span_of_units(args[0], size, 0, count, sizeof(Type));                               \
        if (at == NULL) return false;                                                                        \
        int32_t hash = seed;                                                                                 \
        _Pragma("clang loop vectorize(disable) unroll(disable)") for (; count >= 4; count -= 4, at += 4) {   \
            hash = 31 * 31 * 31 * 31 * hash + (31 * 31 * 31 * at[0] + 31 * 31 * at[1] + 31 * at[2] + at[3]); \
        }                                                                                                    \
        for (; count > 0; count--) hash = 31 * hash + *at++;                                                 \
        return yields(args, slot_of_int(hash));                                                              \
    }
HASH(hash_narrow, uint8_t, 1, 0)
HASH(hash_wide, uint16_t, 1, 0)
HASH(hash_byte_array, int8_t, 1, 1)
HASH(hash_char_array, uint16_t, 2, 1)
HASH(hash_int_array, int32_t, 4, 1)

#define MISMATCHES_OF(type, size)                                                       \
    {"mismatch", .intrinsic = mismatch_##size, .descriptor = "([" type "[" type "I)I"}, \
        {"mismatch", .intrinsic = mismatch_from_##size, .descriptor = "([" type "I[" type "II)I"}

const NativeClass searching_natives[] = {
    NATIVES_OF("java/lang/StringLatin1",
               {"equals", .intrinsic = equal_bytes, .descriptor = "([B[B)Z", OPERATION(equal_text, 0)},
               {"compareTo", .intrinsic = compare_narrow, .descriptor = "([B[B)I"},
               {"compareToUTF16", .intrinsic = compare_mixed, .descriptor = "([B[B)I"},
               {"indexOfChar", .intrinsic = find_narrow_character, .descriptor = "([BIII)I"},
               {"indexOf", .intrinsic = find_narrow_string, .descriptor = "([BI[BII)I"},
               {"hashCode", .intrinsic = hash_narrow, .descriptor = "([B)I"}),
    NATIVES_OF("java/lang/StringUTF16", {"compareTo", .intrinsic = compare_wide, .descriptor = "([B[B)I"},
               {"indexOfChar", .intrinsic = find_wide_character, .descriptor = "([BIII)I"},
               {"hashCode", .intrinsic = hash_wide, .descriptor = "([B)I"}),
    NATIVES_OF("java/util/Arrays", {"hashCode", .intrinsic = hash_byte_array, .descriptor = "([B)I"},
               {"hashCode", .intrinsic = hash_char_array, .descriptor = "([C)I"},
               {"hashCode", .intrinsic = hash_int_array, .descriptor = "([I)I"}),
    NATIVES_OF("jdk/internal/util/ArraysSupport", MISMATCHES_OF("B", 1), MISMATCHES_OF("C", 2),
               MISMATCHES_OF("S", 2), MISMATCHES_OF("I", 4), MISMATCHES_OF("J", 8)),
    {0},
};

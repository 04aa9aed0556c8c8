// The inner loops of BigInteger. Its magnitudes are arrays of 32-bit digits, the highest first. Products are
// worked out on copies in 64-bit limbs, the lowest first, which takes a quarter as many multiplications.

#include "core/jdk/intrinsics/span.h"

typedef uint64_t Limb;
typedef unsigned __int128 TwoLimbs;

// Longer factors are split by the library, unless the other is short.
enum { MOST_DIGITS = 512, MOST_LIMBS = MOST_DIGITS / 2 };

// Returns how many limbs there are, or 0 if the digits are missing or too many.
static size_t read_limbs(Limb *limbs, Slot array, int32_t count) {
    const uint32_t *digits = SPAN(uint32_t, array, 0, count);
    if (digits == NULL || count > MOST_DIGITS) return 0;
    size_t made = 0;
    for (; count >= 2; count -= 2) limbs[made++] = (Limb)digits[count - 2] << 32 | digits[count - 1];
    if (count == 1) limbs[made++] = digits[0];
    return made;
}

static bool yield_limbs(Slot *args, Slot array, int32_t count, const Limb *limbs) {
    uint32_t *digits = SPAN(uint32_t, array, 0, count);
    if (digits == NULL) return false;
    for (; count >= 2; count -= 2, limbs++) {
        digits[count - 1] = (uint32_t)*limbs;
        digits[count - 2] = (uint32_t)(*limbs >> 32);
    }
    if (count == 1) digits[0] = (uint32_t)*limbs;
    return yields(args, array);
}

// sum += a x factor. Returns the carry.
ALWAYS_INLINE Limb add_multiple(Limb *sum, const Limb *a, size_t count, Limb factor) {
    Limb carry = 0;
    for (size_t i = 0; i < count; i++) {
        TwoLimbs wide = (TwoLimbs)a[i] * factor + sum[i] + carry;
        sum[i] = (Limb)wide;
        carry = (Limb)(wide >> 64);
    }
    return carry;
}

static bool multiply(Limb *product, Slot x, int32_t x_digits, Slot y, int32_t y_digits) {
    Limb a[MOST_LIMBS];
    Limb b[MOST_LIMBS];
    size_t a_count = read_limbs(a, x, x_digits);
    size_t b_count = read_limbs(b, y, y_digits);
    if (a_count == 0 || b_count == 0) return false;
    memset(product, 0, a_count * sizeof(Limb));
    for (size_t i = 0; i < b_count; i++) product[i + a_count] = add_multiple(product + i, a, a_count, b[i]);
    return true;
}

// (x, xlen, y, ylen, z). Before JDK 25 the method makes z itself, if it is not given a long enough one.
INTRINSIC(multiply_to_length) {
    Limb product[2 * MOST_LIMBS];
    if (!multiply(product, args[0], args[1].as_int, args[2], args[3].as_int)) return false;
    int32_t count = args[1].as_int + args[3].as_int;
    Slot z = length_of(args[4]) >= count
                 ? args[4]
                 : slot_of_ref(heap_try_new_array(thread, class_of(args[0].as_ref), count));
    return yield_limbs(args, z, count, product);
}

// (x, len, z, zlen)
INTRINSIC(square_to_length) {
    Limb product[2 * MOST_LIMBS];
    return args[3].as_int == 2 * args[1].as_int &&
           multiply(product, args[0], args[1].as_int, args[0], args[1].as_int) &&
           yield_limbs(args, args[2], args[3].as_int, product);
}

// Returns the borrow.
static Limb subtract(Limb *difference, const Limb *a, const Limb *b, size_t count) {
    Limb borrow = 0;
    for (size_t i = 0; i < count; i++) {
        TwoLimbs wide = (TwoLimbs)a[i] - b[i] - borrow;
        difference[i] = (Limb)wide;
        borrow = (Limb)(wide >> 64) & 1;
    }
    return borrow;
}

// Montgomery's product, a x b / 2^(32 x len) mod n. `rest` is (n, len, inv, product), with inv = -1 / n mod
// 2^64.
static bool multiply_modulo(Slot *args, Slot a, Slot b, const Slot *rest) {
    Limb product[2 * MOST_LIMBS];
    Limb n[MOST_LIMBS];
    int32_t digits = rest[1].as_int;
    size_t count = digits % 2 == 0 ? read_limbs(n, rest[0], digits) : 0;
    if (count == 0 || !multiply(product, a, digits, b, digits)) return false;
    // Each step adds the multiple of n that clears the lowest limb, and so the high half is the quotient.
    Limb top = 0;
    for (size_t i = 0; i < count; i++) {
        Limb carry = add_multiple(product + i, n, count, product[i] * rest[2].bits);
        TwoLimbs wide = (TwoLimbs)product[i + count] + carry + top;
        product[i + count] = (Limb)wide;
        top = (Limb)(wide >> 64);
    }
    // Both factors are less than n, so the quotient is less than twice that.
    bool is_reduced = subtract(product, product + count, n, count) > top;
    return yield_limbs(args, rest[3], digits, is_reduced ? product + count : product);
}

INTRINSIC(montgomery_multiply) {
    return multiply_modulo(args, args[0], args[1], args + 2);
}

INTRINSIC(montgomery_square) {
    return multiply_modulo(args, args[0], args[0], args + 1);
}

// The step of long division, (this, q, a, x, len, offset): subtracts a x x from the `len` digits of q after
// `offset`, and yields the borrow.
INTRINSIC(subtract_multiple) {
    int32_t count = args[4].as_int;
    uint32_t *q = SPAN(uint32_t, args[1], (int64_t)args[5].as_int + 1, count);
    const uint32_t *a = SPAN(uint32_t, args[2], 0, count);
    if (q == NULL || a == NULL) return false;
    Limb factor = (uint32_t)args[3].as_int;
    Limb borrow = 0;
    for (; count >= 2; count -= 2) {
        TwoLimbs wide = (TwoLimbs)((Limb)a[count - 2] << 32 | a[count - 1]) * factor + borrow;
        Limb rest = (Limb)q[count - 2] << 32 | q[count - 1];
        borrow = (Limb)(wide >> 64) + __builtin_sub_overflow(rest, (Limb)wide, &rest);
        q[count - 2] = (uint32_t)(rest >> 32);
        q[count - 1] = (uint32_t)rest;
    }
    if (count == 1) {
        Limb wide = a[0] * factor + borrow;
        borrow = (wide >> 32) + __builtin_sub_overflow(q[0], (uint32_t)wide, &q[0]);
    }
    return yields(args, slot_of_int((int32_t)borrow));
}

const NativeClass big_integer_natives[] = {
    NATIVES_OF("java/math/BigInteger",
               {"implMultiplyToLen", .intrinsic = multiply_to_length, .descriptor = "([II[II[I)[I"},
               {"implSquareToLen", .intrinsic = square_to_length, .descriptor = "([II[II)[I"},
               {"implMontgomeryMultiply", .intrinsic = montgomery_multiply, .descriptor = "([I[I[IIJ[I)[I"},
               {"implMontgomerySquare", .intrinsic = montgomery_square, .descriptor = "([I[IIJ[I)[I"}),
    NATIVES_OF("java/math/MutableBigInteger",
               {"mulsub", .intrinsic = subtract_multiple, .descriptor = "([I[IIII)I"}),
    {0},
};

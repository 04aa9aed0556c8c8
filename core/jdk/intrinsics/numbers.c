// Intrinsics for arithmetic. Each gives the very bits that the library's Java gives, which is why the
// sines and logarithms of the C library are not among them.

#include <math.h>

#include "core/jdk/natives.h"
#include "dispatch/ops/operators.h"

// Defines an intrinsic whose result is an expression in its arguments `a` and `b`.
#define FUNCTION(name, result)                                 \
    INTRINSIC(name) {                                          \
        __attribute__((unused)) Slot a = args[0], b = args[1]; \
        return yields(args, result);                           \
    }

FUNCTION(round_down, isnan(a.as_double) ? a : slot_of_double(floor(a.as_double)))
FUNCTION(round_up, isnan(a.as_double) ? a : slot_of_double(ceil(a.as_double)))
FUNCTION(multiply_high, slot_of_long((int64_t)((__int128)a.as_long *b.as_long >> 64)))
FUNCTION(unsigned_multiply_high, slot_of_long((int64_t)((unsigned __int128)a.bits *b.bits >> 64)))
// These are for baseline code, and the optimiser uses the same operators as instructions.
FUNCTION(count_bits, java_lbitcount(a))
FUNCTION(leading_zeros_32, java_iclz(a))
FUNCTION(leading_zeros_64, java_lclz(a))
FUNCTION(trailing_zeros_32, java_ictz(a))
FUNCTION(trailing_zeros_64, java_lctz(a))
FUNCTION(reverse_bytes_32, java_iswap(a))
FUNCTION(reverse_bytes_64, java_lswap(a))

// Java says which NaN each case gives only by its code, so those are left to it.
INTRINSIC(fused_double) {
    double result = fma(args[0].as_double, args[1].as_double, args[2].as_double);
    return !isnan(result) && yields(args, slot_of_double(result));
}

INTRINSIC(fused_float) {
    float result = fmaf(args[0].as_float, args[1].as_float, args[2].as_float);
    return !isnan(result) && yields(args, slot_of_float(result));
}

const NativeClass number_natives[] = {
    NATIVES_OF("java/lang/Float", {"floatToRawIntBits", OPERATION(move, 0)},
               {"intBitsToFloat", OPERATION(move, 0)}),
    NATIVES_OF("java/lang/Double", {"doubleToRawLongBits", OPERATION(move, 0)},
               {"longBitsToDouble", OPERATION(move, 0)}),
    NATIVES_OF("java/lang/StrictMath", {"sqrt", OPERATION(dsqrt, 0)}, {"floor", .intrinsic = round_down},
               {"ceil", .intrinsic = round_up}),
    NATIVES_OF(
        "java/lang/Math", {"sqrt", OPERATION(dsqrt, 0)}, {"floor", .intrinsic = round_down},
        {"ceil", .intrinsic = round_up}, {"abs", .descriptor = "(I)I", OPERATION(iabs, 0)},
        {"abs", .descriptor = "(F)F", OPERATION(fabs, 0)}, {"abs", .descriptor = "(D)D", OPERATION(dabs, 0)},
        {"min", .descriptor = "(II)I", OPERATION(imin, 0)},
        {"max", .descriptor = "(II)I", OPERATION(imax, 0)},
        {"min", .descriptor = "(JJ)J", OPERATION(lmin, 0)},
        {"max", .descriptor = "(JJ)J", OPERATION(lmax, 0)}, {"multiplyHigh", .intrinsic = multiply_high},
        {"fma", .intrinsic = fused_double, .descriptor = "(DDD)D"},
        {"fma", .intrinsic = fused_float, .descriptor = "(FFF)F"},
        {"unsignedMultiplyHigh", .intrinsic = unsigned_multiply_high}),
    NATIVES_OF("java/lang/Integer", {"bitCount", .intrinsic = count_bits, OPERATION(lbitcount, 0)},
               {"numberOfLeadingZeros", .intrinsic = leading_zeros_32, OPERATION(iclz, 0)},
               {"numberOfTrailingZeros", .intrinsic = trailing_zeros_32, OPERATION(ictz, 0)},
               {"reverseBytes", .intrinsic = reverse_bytes_32, OPERATION(iswap, 0)},
               {"rotateLeft", OPERATION(irotl, 0)}),
    NATIVES_OF("java/lang/Long", {"bitCount", .intrinsic = count_bits, OPERATION(lbitcount, 0)},
               {"numberOfLeadingZeros", .intrinsic = leading_zeros_64, OPERATION(lclz, 0)},
               {"numberOfTrailingZeros", .intrinsic = trailing_zeros_64, OPERATION(lctz, 0)},
               {"reverseBytes", .intrinsic = reverse_bytes_64, OPERATION(lswap, 0)},
               {"rotateLeft", OPERATION(lrotl, 0)}),
    NATIVES_OF(
        "jdk/internal/util/Preconditions",
        {"checkIndex", .descriptor = "(IILjava/util/function/BiFunction;)I", OPERATION(check_index, 0)}),
    {0},
};

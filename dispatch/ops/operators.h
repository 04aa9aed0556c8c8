// Java's operators on numbers (JVMS 2.8, 2.11.3 and 2.11.4), as pure functions of slots.
// The build passes -fwrapv, so signed arithmetic wraps as Java's does.
#pragma once

#include <math.h>

#include "core/model/thread.h"

typedef Slot UnaryOperator(Slot a);
typedef Slot BinaryOperator(Slot a, Slot b);

// Conversions to integers saturate, and take NaN to 0.
ALWAYS_INLINE int32_t to_int(double value) {
    if (likely(fabs(value) < 0x1p31)) return (int32_t)value;
    return isnan(value) ? 0 : value > 0 ? INT32_MAX : INT32_MIN;
}

ALWAYS_INLINE int64_t to_long(double value) {
    if (likely(fabs(value) < 0x1p63)) return (int64_t)value;
    return isnan(value) ? 0 : value > 0 ? INT64_MAX : INT64_MIN;
}

// `fmod` takes a step for each bit of the quotient. One that is small enough to be exact is at most one too
// large, and a fused multiply-add gives what it leaves without rounding.
ALWAYS_INLINE double remainder_of(double dividend, double divisor) {
    double quotient = fabs(dividend / divisor);
    if (!(quotient < 0x1p52) || isinf(divisor)) return fmod(dividend, divisor);
    double rest = fma(-(double)(int64_t)quotient, fabs(divisor), fabs(dividend));
    return copysign(rest < 0 ? rest + fabs(divisor) : rest, dividend);
}

// clang-format off
#define UNARY(name, result, expression) \
    ALWAYS_INLINE Slot java_##name(Slot a) { return slot_of_##result(expression); }
#define BINARY(name, result, expression) \
    ALWAYS_INLINE Slot java_##name(Slot a, Slot b) { return slot_of_##result(expression); }

BINARY(iadd,  int, a.as_int + b.as_int)
BINARY(isub,  int, a.as_int - b.as_int)
BINARY(imul,  int, (a.as_int * b.as_int))
BINARY(iand,  int, (a.as_int & b.as_int))
BINARY(ior,   int, a.as_int | b.as_int)
BINARY(ixor,  int, a.as_int ^ b.as_int)
BINARY(ishl,  int, (int32_t)((uint32_t)a.as_int << (b.as_int & 31)))
BINARY(ishr,  int, a.as_int >> (b.as_int & 31))
BINARY(iushr, int, (int32_t)((uint32_t)a.as_int >> (b.as_int & 31)))

BINARY(ladd,  long, a.as_long + b.as_long)
BINARY(lsub,  long, a.as_long - b.as_long)
BINARY(lmul,  long, (a.as_long * b.as_long))
BINARY(land,  long, (a.as_long & b.as_long))
BINARY(lor,   long, a.as_long | b.as_long)
BINARY(lxor,  long, a.as_long ^ b.as_long)
BINARY(lshl,  long, (int64_t)(a.bits << (b.as_int & 63)))
BINARY(lshr,  long, a.as_long >> (b.as_int & 63))
BINARY(lushr, long, (int64_t)(a.bits >> (b.as_int & 63)))

// The divisor is not 0. The smallest value divided by -1 traps on x86-64, where Java wants it to wrap.
BINARY(idiv, int,  unlikely(b.as_int == -1) ? -a.as_int : a.as_int / b.as_int)
BINARY(irem, int,  unlikely(b.as_int == -1) ? 0 : a.as_int % b.as_int)
BINARY(ldiv, long, unlikely(b.as_long == -1) ? -a.as_long : a.as_long / b.as_long)
BINARY(lrem, long, unlikely(b.as_long == -1) ? 0 : a.as_long % b.as_long)

BINARY(fadd, float,  a.as_float + b.as_float)
BINARY(fsub, float,  a.as_float - b.as_float)
BINARY(fmul, float,  (a.as_float * b.as_float))
BINARY(fdiv, float,  a.as_float / b.as_float)
BINARY(frem, float,  (float)remainder_of(a.as_float, b.as_float))
BINARY(dadd, double, a.as_double + b.as_double)
BINARY(dsub, double, a.as_double - b.as_double)
BINARY(dmul, double, (a.as_double * b.as_double))
BINARY(ddiv, double, a.as_double / b.as_double)
BINARY(drem, double, remainder_of(a.as_double, b.as_double))

// Every comparison with NaN is false, so NaN takes the last arm: -1 for the "l" forms, 1 for the "g" forms.
BINARY(lcmp,  int, a.as_long < b.as_long ? -1 : a.as_long != b.as_long)
BINARY(fcmpl, int, a.as_float > b.as_float ? 1 : a.as_float == b.as_float ? 0 : -1)
BINARY(fcmpg, int, a.as_float < b.as_float ? -1 : a.as_float == b.as_float ? 0 : 1)
BINARY(dcmpl, int, a.as_double > b.as_double ? 1 : a.as_double == b.as_double ? 0 : -1)
BINARY(dcmpg, int, a.as_double < b.as_double ? -1 : a.as_double == b.as_double ? 0 : 1)

UNARY(ineg, int,    -a.as_int)
UNARY(lneg, long,   -a.as_long)
UNARY(fneg, float,  -a.as_float)
UNARY(dneg, double, -a.as_double)
UNARY(i2l,  long,   a.as_int)
UNARY(i2f,  float,  (float)a.as_int)
UNARY(i2d,  double, a.as_int)
UNARY(l2i,  int,    (int32_t)a.as_long)
UNARY(l2f,  float,  (float)a.as_long)
UNARY(l2d,  double, (double)a.as_long)
UNARY(f2i,  int,    to_int(a.as_float))
UNARY(f2l,  long,   to_long(a.as_float))
UNARY(f2d,  double, a.as_float)
UNARY(d2i,  int,    to_int(a.as_double))
UNARY(d2l,  long,   to_long(a.as_double))
UNARY(d2f,  float,  (float)a.as_double)
UNARY(i2b,  int,    (int8_t)a.as_int)
UNARY(i2c,  int,    (uint16_t)a.as_int)
UNARY(i2s,  int,    (int16_t)a.as_int)

UNARY(dsqrt, double, sqrt(a.as_double))
UNARY(iabs,  int,    a.as_int < 0 ? -a.as_int : a.as_int)
UNARY(fabs,  float,  fabsf(a.as_float))
UNARY(dabs,  double, fabs(a.as_double))
UNARY(lbitcount, int, __builtin_popcountll(a.bits))
UNARY(iclz,  int,    __builtin_clzll(a.bits << 32 | UINT32_C(1) << 31))
UNARY(lclz,  int,    a.bits == 0 ? 64 : __builtin_clzll(a.bits))
UNARY(ictz,  int,    __builtin_ctzll(a.bits | UINT64_C(1) << 32))
UNARY(lctz,  int,    a.bits == 0 ? 64 : __builtin_ctzll(a.bits))
UNARY(iswap, int,    (int32_t)__builtin_bswap32((uint32_t)a.as_int))
UNARY(lswap, long,   (int64_t)__builtin_bswap64(a.bits))
BINARY(imin,  int,  MIN(a.as_int, b.as_int))
BINARY(imax,  int,  MAX(a.as_int, b.as_int))
BINARY(lmin,  long, MIN(a.as_long, b.as_long))
BINARY(lmax,  long, MAX(a.as_long, b.as_long))
BINARY(irotl, int,  (int32_t)__builtin_rotateleft32((uint32_t)a.as_int, (uint32_t)b.as_int))
BINARY(lrotl, long, (int64_t)__builtin_rotateleft64(a.bits, (uint32_t)b.as_int))
// clang-format on

#undef UNARY
#undef BINARY

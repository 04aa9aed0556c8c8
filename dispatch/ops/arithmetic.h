// Instructions that apply one of the operators in operators.h.
#pragma once

#include "dispatch/ops/machine.h"
#include "dispatch/ops/operators.h"

HANDLER unary(Machine *m, const Unary *op, UnaryOperator *apply) {
    m->slots[op->dst] = apply(m->slots[op->src]);
    go_on(m, op + 1);
}

HANDLER binary(Machine *m, const Binary *op, BinaryOperator *apply) {
    m->slots[op->dst] = apply(m->slots[op->lhs], m->slots[op->rhs]);
    go_on(m, op + 1);
}

// The translator never makes 0 a constant divisor.
HANDLER binary_constant(Machine *m, const BinaryConstant *op, BinaryOperator *apply) {
    m->slots[op->dst] = apply(m->slots[op->lhs], slot_of_long(op->rhs));
    go_on(m, op + 1);
}

// An int is zero-extended in its slot, so one test serves ints and longs.
HANDLER divide(Machine *m, const Binary *op, BinaryOperator *apply) {
    if (unlikely(m->slots[op->rhs].bits == 0)) return slowly(m, slow_division_by_zero);
    binary(m, op, apply);
}

// Preconditions.checkIndex, which yields the index.
HANDLER check_index(Machine *m, const Binary *op) {
    int32_t index = m->slots[op->lhs].as_int;
    if (unlikely(index < 0)) return slowly(m, slow_trap);
    __asm__ volatile(""); // Two branches are cheaper than what the compiler makes of them as one.
    if (unlikely(index >= m->slots[op->rhs].as_int)) return slowly(m, slow_trap);
    m->slots[op->dst] = m->slots[op->lhs];
    go_on(m, op + 1);
}

#pragma once

#include "dispatch/ops/arrays.h"
#include "dispatch/ops/machine.h"
#include "dispatch/ops/operators.h"

ALWAYS_INLINE bool load_element(Machine *m, const ElementAccess *op) {
    Ref array = m->slots[op->array].as_ref;
    int32_t index = m->slots[op->index].as_int;
    if (array == 0 || index < 0 || index >= array_length(array)) return false;
    m->slots[op->value] = slot_of_int(ARRAY_DATA(int32_t, array)[index]);
    return true;
}

// A slow path finds its operands at `pc`.
ALWAYS_INLINE void fail_at(Machine *m, const void *part, SlowPath *path) {
    go_to(m, part);
    slowly(m, path);
}

HANDLER fused_get_element_32_then_imul_constant_then_get_element_32_then_idiv(Machine *m) {
    const ElementAccess *key = (const ElementAccess *)m->pc;
    const BinaryConstant *scale = (const BinaryConstant *)(key + 1);
    const ElementAccess *weight = (const ElementAccess *)(scale + 1);
    const Binary *share = (const Binary *)(weight + 1);
    if (!load_element(m, key)) return fail_at(m, key, slow_bad_element);
    m->slots[scale->dst] = slot_of_int(m->slots[scale->lhs].as_int * scale->rhs);
    if (!load_element(m, weight)) return fail_at(m, weight, slow_bad_element);
    if (m->slots[share->rhs].as_int == 0) return fail_at(m, share, slow_division_by_zero);
    m->slots[share->dst] = java_idiv(m->slots[share->lhs], m->slots[share->rhs]);
    go_on(m, share + 1);
}

HANDLER fused_iadd_then_iadd_constant(Machine *m) {
    const Binary *add = (const Binary *)m->pc;
    const BinaryConstant *step = (const BinaryConstant *)(add + 1);
    m->slots[add->dst] = slot_of_int(m->slots[add->lhs].as_int + m->slots[add->rhs].as_int);
    m->slots[step->dst] = slot_of_int(m->slots[step->lhs].as_int + step->rhs);
    go_on(m, step + 1);
}

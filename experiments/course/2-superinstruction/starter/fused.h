// A handler for each superinstruction, named fused_ and then its parts with _then_ between them.
#pragma once

#include "dispatch/ops/arrays.h"
#include "dispatch/ops/machine.h"
#include "dispatch/ops/operators.h"

// The parts stand one after another in the code, each with its own operands.
HANDLER fused_move_then_move(Machine *m) {
    const Unary *first = (const Unary *)m->pc;
    const Unary *second = first + 1;
    m->slots[first->dst] = m->slots[first->src];
    m->slots[second->dst] = m->slots[second->src];
    go_on(m, second + 1);
}

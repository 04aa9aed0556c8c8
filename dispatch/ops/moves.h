// Loads, stores, constants and shuffles. A slot holds any type, so one instruction serves them all.
#pragma once

#include "dispatch/ops/machine.h"

HANDLER nop(Machine *m, const Bare *op) {
    go_on(m, op + 1);
}

HANDLER move(Machine *m, const Unary *op) {
    m->slots[op->dst] = m->slots[op->src];
    go_on(m, op + 1);
}

// The moves happen one after another.
HANDLER moves(Machine *m, const Moves *op) {
    const Move *move = op->moves;
#pragma clang loop unroll(disable)
    for (const Move *end = move + op->count; move != end; move++) m->slots[move->dst] = m->slots[move->src];
    go_on(m, (const void *)align_up((uintptr_t)move, sizeof(Instruction)));
}

HANDLER constant(Machine *m, const Constant *op) {
    m->slots[op->dst].bits = op->bits;
    go_on(m, op + 1);
}

HANDLER wide_constant(Machine *m, const WideConstant *op) {
    m->slots[op->dst].bits = op->bits;
    go_on(m, op + 1);
}

// Branches and switches. References compare as the 32-bit numbers that they are, and null as 0.
//
// A branch that goes backwards is one of the polling variants. It polls first, and if it has to stop, it
// runs again from its start.
#pragma once

#include "dispatch/ops/machine.h"
#include "dispatch/ops/operators.h"
#include "threads/safepoint.h"

ALWAYS_INLINE bool must_stop(const Machine *m, PollKind poll) {
    return unlikely(safepoint_poll_fires(poll, m->thread, m->heap));
}

ALWAYS_INLINE bool holds(Condition condition, int32_t a, int32_t b) {
    switch (condition) {
    case IF_EQ: return a == b;
    case IF_NE: return a != b;
    case IF_LT: return a < b;
    case IF_GE: return a >= b;
    case IF_GT: return a > b;
    default: return a <= b;
    }
}

ALWAYS_INLINE void go_by(Machine *m, int32_t distance) {
    go_to(m, (const char *)m->pc + distance);
}

// `next` is the following instruction.
ALWAYS_INLINE void branch_if(Machine *m, const void *next, bool taken) {
    if (!taken) return go_on(m, next);
    // This keeps the compiler from using a conditional move, which would make the address of every later
    // instruction wait for the comparison.
    __asm__ volatile("");
    go_by(m, ((const Branch *)m->pc)->distance);
}

// For where there is no other instruction to make the poll.
HANDLER bare_poll(Machine *m, const Bare *op, PollKind poll) {
    if (must_stop(m, poll)) return slowly(m, safepoint_block);
    go_on(m, op + 1);
}

HANDLER jump(Machine *m, const Branch *op, PollKind poll) {
    if (must_stop(m, poll)) return slowly(m, safepoint_block);
    go_by(m, op->distance);
}

HANDLER branch(Machine *m, const Branch *op, Condition condition, PollKind poll) {
    if (must_stop(m, poll)) return slowly(m, safepoint_block);
    branch_if(m, op + 1, holds(condition, m->slots[op->lhs].as_int, m->slots[op->rhs].as_int));
}

HANDLER branch_on_constant(Machine *m, const Branch *op, Condition condition, PollKind poll) {
    if (must_stop(m, poll)) return slowly(m, safepoint_block);
    branch_if(m, op + 1, holds(condition, m->slots[op->lhs].as_int, op->constant));
}

// A comparison of longs, floats or doubles, with the branch that tests its result.
HANDLER branch_on_comparison(Machine *m, const Branch *op, BinaryOperator *compare, Condition condition) {
    branch_if(m, op + 1, holds(condition, compare(m->slots[op->lhs], m->slots[op->rhs]).as_int, 0));
}

ALWAYS_INLINE int32_t table_distance(const Switch *op, int32_t key) {
    uint32_t index = (uint32_t)(key - op->low);
    return index < op->count ? op->cases[index] : op->otherwise;
}

// There is at least one case.
ALWAYS_INLINE int32_t lookup_distance(const Switch *op, int32_t key) {
    const int32_t *nearest = op->cases;
    for (uint32_t count = op->count; count > 1; count -= count / 2) {
        if (nearest[count / 2] <= key) nearest += count / 2;
    }
    return *nearest == key ? nearest[op->count] : op->otherwise;
}

HANDLER table_switch(Machine *m, const Switch *op) {
    go_by(m, table_distance((const Switch *)m->pc, m->slots[op->key].as_int));
}

HANDLER lookup_switch(Machine *m, const Switch *op) {
    go_by(m, lookup_distance((const Switch *)m->pc, m->slots[op->key].as_int));
}

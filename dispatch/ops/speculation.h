// The instructions of the `inline` level. Baseline code gathers a profile with the first three. Optimised
// code checks with the rest that what it took from the profile still holds, and traps where it does not.
#pragma once

#include "dispatch/ops/branches.h"

// NOLINTNEXTLINE(readability-non-const-parameter): the atomic store writes through it.
ALWAYS_INLINE uint32_t increment(uint32_t *count) {
    uint32_t counted = profile_read(count) + 1;
    __atomic_store_n(count, counted, __ATOMIC_RELAXED);
    return counted;
}

HANDLER count(Machine *m, const Counter *op) {
    increment(&((Counter *)op)->count);
    go_on(m, op + 1);
}

// At the start of a method or a loop.
HANDLER count_to_limit(Machine *m, const Counter *op) {
    if (unlikely(increment(&((Counter *)op)->count) >= profile_read(&op->limit))) return slowly(m, slow_hot);
    go_on(m, op + 1);
}

HANDLER note_receiver(Machine *m, const ReceiverProfile *op) {
    ReceiverProfile *profile = (ReceiverProfile *)op;
    Ref receiver = m->slots[op->src].as_ref;
    if (likely(receiver != 0)) {
        ClassId seen = object_of(m, receiver)->class_id;
        ClassId first = profile_read(&op->classes[0]);
        uint32_t row = first != seen && first != 0;
        ClassId noted = profile_read(&op->classes[row]);
        if (unlikely(noted == 0)) __atomic_store_n(&profile->classes[row], noted = seen, __ATOMIC_RELAXED);
        increment(noted == seen ? &profile->counts[row] : &profile->others);
    }
    go_on(m, op + 1);
}

// What is left of a call that was inlined.
HANDLER require_object(Machine *m, const Use *op) {
    if (unlikely(m->slots[op->src].as_ref == 0)) return slowly(m, slow_null_pointer);
    go_on(m, op + 1);
}

// `object` is not null.
ALWAYS_INLINE bool has_type(const Machine *m, Ref object, const TypeBranch *op, TypeTest test) {
    switch (test) {
    case TEST_EXACT: return object_of(m, object)->class_id == op->class_id;
    case TEST_SHALLOW: return class_of_object(m, object)->display[op->depth] == op->class_id;
    case TEST_SECONDARY: return class_has_secondary(class_of_object(m, object), op->class_id, op->depth);
    default: return class_is_subtype(class_of_object(m, object), class_in(m->heap, op->class_id));
    }
}

HANDLER require_type(Machine *m, const TypeBranch *op, TypeTest test) {
    Ref object = m->slots[op->src].as_ref;
    if (likely(object != 0) && unlikely(!has_type(m, object, op, test))) return slowly(m, slow_wrong_type);
    go_on(m, op + 1);
}

HANDLER branch_on_type(Machine *m, const TypeBranch *op, TypeTest test, Condition condition) {
    Ref object = m->slots[op->src].as_ref;
    branch_if(m, op + 1, (likely(object != 0) && has_type(m, object, op, test)) == (condition == IF_EQ));
}

// An object of a class that breaks an assumption can exist only after the bar has been raised. So one test,
// made after the receiver was loaded, covers both that and null.
HANDLER branch_on_assumption(Machine *m, const AssumptionBranch *op) {
    branch_if(m, op + 1, unlikely(m->slots[op->src].as_ref <= load_acquire(op->bar)));
}

// For -XX:+StressDeoptimization.
HANDLER branch_on_stress(Machine *m, const Branch *op) {
    branch_if(m, op + 1, increment(&stress_ticks) % STRESS_PERIOD == 0);
}

HANDLER trap(Machine *m, const Bare *op) {
    (void)op;
    slowly(m, slow_trap);
}

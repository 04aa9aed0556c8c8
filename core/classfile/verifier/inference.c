// Verification by type inference (JVMS 4.10.2), for class files that have no stack maps. A frame is kept at
// the start of each block, and made more general by every path that arrives, until none changes. Types
// only ever move towards V_TOP, so that ends.
#include "core/classfile/verifier/frame.h"
#include "core/classfile/verifier/subroutines.h"

// Returns whether `into` changed.
static bool merge_word(Verifier *verifier, VType *into, VType from) {
    VType old = *into;
    if (!vtype_equal(old, from)) *into = verifier_common_type(verifier, old, from);
    return !vtype_equal(old, *into);
}

// Locals that disagree merely become unusable, but the stacks must agree (JVMS 4.10.2.2).
static bool merge_frame(Verifier *verifier, VFrame *into, const VFrame *from) {
    if (into->depth != from->depth) {
        verifier_fail(verifier, "Inconsistent stack height %u != %u", from->depth, into->depth);
        return false;
    }
    bool changed = from->this_uninitialized && !into->this_uninitialized;
    into->this_uninitialized |= from->this_uninitialized;
    for (uint32_t i = 0; i < into->depth; i++) {
        VType old = into->stack[i];
        changed |= merge_word(verifier, &into->stack[i], from->stack[i]);
        if (vtype_kind(into->stack[i]) == V_TOP)
            verifier_mismatch(verifier, "Mismatched stack types", from->stack[i], old);
    }
    for (uint32_t i = 0; i < into->local_count; i++)
        changed |= merge_word(verifier, &into->locals[i], vframe_local(from, i));
    if (into->activity != NULL) changed |= subroutines_merge(verifier, into, from);
    return changed;
}

void verifier_merge_into(Verifier *verifier, const VFrame *frame, uint32_t target) {
    VInstruction *instruction = verifier_instruction(verifier, target);
    if (instruction == NULL) {
        verifier_fail(verifier, "Falling off the end of the code");
    } else if (instruction->frame == NULL) {
        instruction->frame = vframe_save(verifier, frame);
        instruction->pending = true;
    } else {
        instruction->pending |= merge_frame(verifier, instruction->frame, frame);
    }
}

static void run_block(Verifier *verifier, VInstruction *instruction) {
    instruction->pending = false;
    vframe_load(verifier, instruction->frame);
    for (;; instruction++) {
        const Decoded *decoded = &instruction->decoded;
        verifier_step(verifier, instruction, verifier_merge_into);
        if (verifier->failed) return;
        if (decoded->code == BC_jsr) subroutines_call(verifier, instruction);
        if (decoded->code == BC_ret) subroutines_return(verifier, instruction);
        if (!bytecode_falls_through(decoded->code)) return;
        if (decoded->next == verifier->code.length || instruction[1].starts_block) {
            verifier_merge_into(verifier, &verifier->frame, decoded->next);
            return;
        }
    }
}

void verifier_infer_types(Verifier *verifier) {
    subroutines_find(verifier);
    verifier_merge_into(verifier, &verifier->frame, 0);
    for (bool progressed = true; progressed;) {
        progressed = false;
        vector_each(instruction, &verifier->instructions) {
            if (verifier->failed) return;
            if (!instruction->pending) continue;
            run_block(verifier, instruction);
            progressed = true;
        }
    }
}

// The edges that leave an instruction. Both strategies follow the same ones, and differ in what they do
// on arrival.
#include "core/classfile/verifier/verifier.h"

static VType throwable_type(void) {
    return vtype_object(SYMBOL("java/lang/Throwable"));
}

static VType caught_type(const Verifier *verifier, HandlerInfo handler) {
    return handler.class_index == 0 ? throwable_type()
                                    : vtype_object(pool_name(verifier->pool, handler.class_index));
}

void verifier_check_catch_types(Verifier *verifier) {
    for (uint32_t i = 0; i < verifier->code.handler_count; i++) {
        HandlerInfo handler = classfile_handler(&verifier->code, i);
        VType caught = caught_type(verifier, handler);
        verifier->bci = handler.target;
        if (!verifier_assignable(verifier, caught, throwable_type())) {
            verifier_mismatch(verifier, "Catch type is not a subclass of Throwable", caught,
                              throwable_type());
        }
        if (verifier->code.max_stack == 0) verifier_fail(verifier, "Operand stack overflow");
    }
}

// A handler gets the locals as they are, and a stack of just the exception (JVMS 4.10.1.6).
static void follow_handlers(Verifier *verifier, uint32_t bci, bool this_uninitialized, VerifierEdge *edge) {
    HandlerList near = handlers_near(verifier->handlers, bci);
    for (uint32_t i = 0; i < near.count && !verifier->failed; i++) {
        HandlerInfo handler = classfile_handler(&verifier->code, near.numbers[i]);
        if (bci < handler.start || bci >= handler.end) continue;
        VType exception = caught_type(verifier, handler);
        VFrame frame = verifier->frame;
        frame.stack = &exception;
        frame.depth = 1;
        frame.this_uninitialized = this_uninitialized;
        edge(verifier, &frame, handler.target);
    }
}

void verifier_step(Verifier *verifier, const VInstruction *instruction, VerifierEdge *edge) {
    const Decoded *decoded = &instruction->decoded;
    bool this_uninitialized = verifier->frame.this_uninitialized;
    verifier->bci = decoded->bci;
    // Most instructions would show the handlers the very frame that they saw last.
    if (verifier->locals_changed || instruction->opens_range) {
        follow_handlers(verifier, decoded->bci, this_uninitialized, edge);
        verifier->locals_changed = false;
    }
    verifier_apply(verifier, decoded);
    // A constructor may throw after its object is initialised, so handlers must suit that state too.
    if (decoded->code == BC_invokespecial && verifier->locals_changed) {
        follow_handlers(verifier, decoded->bci, this_uninitialized, edge);
    }
    if (decoded->code == BC_jsr || !bytecode_branches(decoded->code)) return;
    for (uint32_t i = 0; i <= decoded->case_count && !verifier->failed; i++) {
        int32_t target = i == 0 ? decoded->target : bytecode_case(decoded, i - 1).target;
        edge(verifier, &verifier->frame, (uint32_t)target);
    }
}

// Verification by type checking (JVMS 4.10.1). The compiler has declared a frame wherever paths meet, so
// one pass in order suffices: every path into such a place must bring a frame assignable to it.
#include "core/classfile/attribute.h"
#include "core/classfile/verifier/frame.h"

static void check_word(Verifier *verifier, VType found, VType declared, uint32_t target) {
    if (verifier_assignable(verifier, found, declared)) return;
    SCOPED_TEXT(problem);
    text_add(&problem, "Inconsistent stackmap frames at branch target %u", target);
    verifier_mismatch(verifier, text_string(&problem), found, declared);
}

// JVMS 4.10.1.4.
static void check_edge(Verifier *verifier, const VFrame *frame, uint32_t target) {
    const VFrame *declared = verifier_instruction(verifier, target)->frame;
    if (declared == NULL) {
        verifier_fail(verifier, "Expecting a stackmap frame at branch target %u", target);
        return;
    }
    if (frame->depth != declared->depth) {
        verifier_fail(verifier,
                      "Inconsistent stackmap frames at branch target %u: the stack has %u words, not %u",
                      target, frame->depth, declared->depth);
        return;
    }
    for (uint32_t i = 0; i < declared->local_count; i++)
        check_word(verifier, vframe_local(frame, i), declared->locals[i], target);
    for (uint32_t i = 0; i < declared->depth; i++) {
        check_word(verifier, frame->stack[i], declared->stack[i], target);
        // The specification lets two tops stand for a long, though nothing could ever pop them. Refusing that
        // means that paths which meet agree on the number of values on the stack, and not just of words.
        if (vtype_is_wide(frame->stack[i]) && !vtype_is_wide(declared->stack[i])) {
            verifier_fail(verifier, "Stackmap frame at branch target %u splits a long or double", target);
        }
    }
    if (frame->this_uninitialized && !declared->this_uninitialized) {
        verifier_fail(verifier, "Inconsistent stackmap frames at branch target %u: this is uninitialized",
                      target);
    }
}

// Variables live over whole instructions (JVMS 4.7.13). Old compilers broke this rule, so as on HotSpot
// type inference does not ask for it.
static void check_variable_ranges(Verifier *verifier) {
    AttributeCursor cursor = attribute_cursor(verifier->code.attributes);
    for (Bytes table; attribute_next_of(verifier->file, &cursor, ATTRIBUTE_LocalVariableTable, &table);) {
        for (uint32_t at = 2; at < table.length; at += VARIABLE_ENTRY_BYTES) {
            uint32_t start = verifier->bci = read_u16(table.start + at);
            uint32_t end = start + read_u16(table.start + at + 2);
            if (verifier_is_boundary(verifier, start) && verifier_is_boundary(verifier, end)) continue;
            verifier_fail_format(verifier, "Illegal local variable table range %u to %u", start, end);
        }
    }
}

void verifier_check_types(Verifier *verifier) {
    check_variable_ranges(verifier);
    verifier_read_stack_map(verifier);
    bool falls_in = true;
    vector_each(instruction, &verifier->instructions) {
        if (verifier->failed) return;
        const Decoded *decoded = &instruction->decoded;
        verifier->bci = decoded->bci;
        if (instruction->frame != NULL) {
            if (falls_in) check_edge(verifier, &verifier->frame, decoded->bci);
            vframe_load(verifier, instruction->frame);
        } else if (!falls_in) {
            verifier_fail(verifier, "Expecting a stack map frame");
        }
        if (decoded->code == BC_jsr || decoded->code == BC_ret) {
            verifier_fail(verifier, "Bad instruction: subroutines are not allowed in this version");
        }
        verifier_step(verifier, instruction, check_edge);
        falls_in = bytecode_falls_through(decoded->code);
    }
    if (falls_in) verifier_fail(verifier, "Control flow falls through code end");
}

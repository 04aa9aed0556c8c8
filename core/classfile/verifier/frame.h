// Operations on the verifier's working frame. One that cannot be done rejects the class, leaves the frame
// within its bounds, and yields V_TOP.
#pragma once

#include "core/classfile/verifier/verifier.h"

ALWAYS_INLINE VType vframe_local(const VFrame *frame, uint32_t index) {
    return index < frame->local_count ? frame->locals[index] : vtype(V_TOP);
}

ALWAYS_INLINE void vframe_push_word(Verifier *verifier, VType word) {
    VFrame *frame = &verifier->frame;
    if (likely(frame->depth < verifier->code.max_stack)) {
        frame->stack[frame->depth++] = word;
    } else {
        verifier_fail(verifier, "Operand stack overflow");
    }
}

ALWAYS_INLINE VType vframe_pop_word(Verifier *verifier) {
    VFrame *frame = &verifier->frame;
    if (likely(frame->depth > 0)) return frame->stack[--frame->depth];
    verifier_fail(verifier, "Operand stack underflow");
    return vtype(V_TOP);
}

// Unlike those above, the functions below deal in whole values.
void vframe_push(Verifier *verifier, VType type);
// Pops a value that is assignable to `wanted`, and returns its own type.
VType vframe_pop(Verifier *verifier, VType wanted);
// Pops any reference, initialised or not.
VType vframe_pop_reference(Verifier *verifier);
// For these two the local must exist.
VType vframe_read(Verifier *verifier, uint32_t index);
void vframe_store(Verifier *verifier, uint32_t index, VType type);
// Replaces every occurrence of a one-word type.
void vframe_replace(Verifier *verifier, VType old, VType replacement);

// Makes the working frame that of the method's entry (JVMS 4.10.1.6).
void vframe_enter_method(Verifier *verifier);
// Makes the working frame a copy of another.
void vframe_load(Verifier *verifier, const VFrame *frame);
// A copy that lasts for the method, with no room to grow.
VFrame *vframe_save(Verifier *verifier, const VFrame *frame);

#include "core/classfile/verifier/frame.h"

#include <string.h>

#include "core/classfile/verifier/subroutines.h"

void vframe_push(Verifier *verifier, VType type) {
    vframe_push_word(verifier, type);
    if (vtype_is_wide(type)) vframe_push_word(verifier, vtype(V_SECOND_HALF));
}

VType vframe_pop(Verifier *verifier, VType wanted) {
    VType found = vframe_pop_word(verifier);
    if (vtype_kind(found) == V_SECOND_HALF) found = vframe_pop_word(verifier);
    if (verifier_assignable(verifier, found, wanted)) return found;
    verifier_mismatch(verifier, "Bad type on operand stack", found, wanted);
    return vtype(V_TOP);
}

VType vframe_pop_reference(Verifier *verifier) {
    VType found = vframe_pop_word(verifier);
    if (vtype_is_reference(found)) return found;
    verifier_mismatch(verifier, "Bad type on operand stack", found, vtype_object(SYMBOL("java/lang/Object")));
    return vtype(V_TOP);
}

static void store_word(Verifier *verifier, uint32_t index, VType word) {
    VFrame *frame = &verifier->frame;
    while (frame->local_count <= index) frame->locals[frame->local_count++] = vtype(V_TOP);
    verifier->locals_changed |= !vtype_equal(frame->locals[index], word);
    frame->locals[index] = word;
    if (frame->activity != NULL) subroutines_note_use(verifier, index);
}

void vframe_store(Verifier *verifier, uint32_t index, VType type) {
    // Overwriting the second half of a value destroys the first.
    if (index > 0 && vtype_is_wide(vframe_local(&verifier->frame, index - 1))) {
        store_word(verifier, index - 1, vtype(V_TOP));
    }
    store_word(verifier, index, type);
    if (vtype_is_wide(type)) store_word(verifier, index + 1, vtype(V_SECOND_HALF));
}

VType vframe_read(Verifier *verifier, uint32_t index) {
    VType type = vframe_local(&verifier->frame, index);
    if (verifier->frame.activity != NULL) {
        subroutines_note_use(verifier, index);
        if (vtype_is_wide(type)) subroutines_note_use(verifier, index + 1);
    }
    return type;
}

void vframe_replace(Verifier *verifier, VType old, VType replacement) {
    VFrame *frame = &verifier->frame;
    for (uint32_t i = 0; i < frame->local_count; i++) {
        if (vtype_equal(frame->locals[i], old)) store_word(verifier, i, replacement);
    }
    for (uint32_t i = 0; i < frame->depth; i++) {
        if (vtype_equal(frame->stack[i], old)) frame->stack[i] = replacement;
    }
}

// The format checks have seen to it that the parameters fit.
void vframe_enter_method(Verifier *verifier) {
    VFrame *frame = &verifier->frame;
    *frame = (VFrame){
        .locals = verifier_allocate(verifier, verifier->code.max_locals * sizeof(VType)),
        .stack = verifier_allocate(verifier, verifier->code.max_stack * sizeof(VType)),
        .this_uninitialized =
            verifier->method->name == SYMBOL("<init>") && verifier->file->super_name != NULL,
    };
    if (!(verifier->method->access & ACC_STATIC)) {
        vframe_store(verifier, 0,
                     frame->this_uninitialized ? vtype(V_UNINITIALIZED_THIS) : verifier_own_type(verifier));
    }
    for (uint32_t i = 0; i < verifier->signature->count; i++) {
        vframe_store(verifier, frame->local_count, verifier->signature->parameters[i]);
    }
}

static void copy(const Verifier *verifier, VFrame *to, const VFrame *from) {
    to->local_count = from->local_count;
    to->depth = from->depth;
    to->this_uninitialized = from->this_uninitialized;
    memcpy(to->locals, from->locals, from->local_count * sizeof(VType));
    memcpy(to->stack, from->stack, from->depth * sizeof(VType));
    if (to->activity != NULL && from->activity != NULL)
        memcpy(to->activity, from->activity, subroutines_activity_bytes(verifier));
}

void vframe_load(Verifier *verifier, const VFrame *frame) {
    copy(verifier, &verifier->frame, frame);
    verifier->locals_changed = true;
}

VFrame *vframe_save(Verifier *verifier, const VFrame *frame) {
    size_t words = (size_t)frame->local_count + frame->depth;
    VFrame *saved = verifier_allocate(verifier, sizeof(VFrame) + words * sizeof(VType));
    saved->locals = (VType *)(saved + 1);
    saved->stack = saved->locals + frame->local_count;
    if (frame->activity != NULL)
        saved->activity = verifier_allocate(verifier, subroutines_activity_bytes(verifier));
    copy(verifier, saved, frame);
    return saved;
}

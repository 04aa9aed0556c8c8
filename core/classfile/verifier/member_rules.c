// The rules for the instructions that name a field or a method (JVMS 4.10.1.9).
#include "core/classfile/verifier/frame.h"

// A constructor may assign its class's own fields before it calls super(), as those of inner classes do.
static bool is_early_assignment(const Verifier *verifier, MemberRef field) {
    const VFrame *frame = &verifier->frame;
    return frame->depth > 0 && vtype_kind(frame->stack[frame->depth - 1]) == V_UNINITIALIZED_THIS &&
           pool_name(verifier->pool, field.owner) == verifier->file->name &&
           verifier_declared_member(verifier->file, field) != NULL;
}

static VType pop_receiver(Verifier *verifier, MemberRef member) {
    return vframe_pop(verifier, vtype_object(pool_name(verifier->pool, member.owner)));
}

void verifier_apply_field(Verifier *verifier, const Decoded *decoded) {
    Bytecode code = decoded->code;
    MemberRef field = pool_member(verifier->pool, decoded->index);
    VType type = verifier_member_signature(verifier, decoded->index)->result;
    if (code == BC_putstatic || code == BC_putfield) vframe_pop(verifier, type);
    if (code == BC_putfield && is_early_assignment(verifier, field)) {
        vframe_pop_word(verifier);
    } else if (code == BC_getfield || code == BC_putfield) {
        verifier_check_protected(verifier, field, pop_receiver(verifier, field));
    }
    if (code == BC_getstatic || code == BC_getfield) vframe_push(verifier, type);
}

// JVMS 4.10.2.4.
static void initialize_receiver(Verifier *verifier, MemberRef constructor) {
    const ClassFile *file = verifier->file;
    const Symbol *owner = pool_name(verifier->pool, constructor.owner);
    VType receiver = vframe_pop_word(verifier);
    if (vtype_kind(receiver) == V_UNINITIALIZED_THIS) {
        if (owner != file->name && owner != file->super_name)
            verifier_fail(verifier, "Bad <init> method call");
        vframe_replace(verifier, receiver, verifier_own_type(verifier));
        verifier->frame.this_uninitialized = false;
    } else if (vtype_kind(receiver) == V_UNINITIALIZED) {
        const Decoded *creation = &verifier_instruction(verifier, (uint32_t)vtype_detail(receiver))->decoded;
        if (owner != pool_name(verifier->pool, creation->index))
            verifier_fail(verifier, "Call to wrong <init> method");
        verifier_check_protected(verifier, constructor, vtype_object(owner));
        vframe_replace(verifier, receiver, vtype_object(owner));
    } else {
        verifier_fail(verifier, "Bad operand type when invoking <init>");
    }
}

// invokespecial reaches only this class, its superclasses and its direct superinterfaces (JVMS 4.9.2).
static void check_special_owner(Verifier *verifier, const Decoded *decoded, const Symbol *owner) {
    const ClassFile *file = verifier->file;
    if (owner == file->name || owner == file->super_name) return;
    for (uint32_t i = 0; i < file->interface_count; i++) {
        if (owner == file->interface_names[i]) return;
    }
    if (!verifier_assignable(verifier, verifier_own_type(verifier), vtype_object(owner))) {
        verifier_fail(verifier,
                      "Bad invokespecial instruction: current class isn't assignable to reference class.");
    } else if (pool_tag(verifier->pool, decoded->index) == CONSTANT_INTERFACE_METHOD) {
        verifier_fail(
            verifier,
            "Bad invokespecial instruction: interface method reference is in an indirect superinterface.");
    }
}

void verifier_apply_call(Verifier *verifier, const Decoded *decoded) {
    MemberRef method = pool_member(verifier->pool, decoded->index);
    const VSignature *signature = verifier_member_signature(verifier, decoded->index);
    for (uint32_t i = signature->count; i > 0 && !verifier->failed; i--)
        vframe_pop(verifier, signature->parameters[i - 1]);

    if (method.name == SYMBOL("<init>")) {
        initialize_receiver(verifier, method);
    } else if (decoded->code == BC_invokespecial) {
        check_special_owner(verifier, decoded, pool_name(verifier->pool, method.owner));
        vframe_pop(verifier, verifier_own_type(verifier));
    } else if (decoded->code == BC_invokevirtual) {
        verifier_check_protected(verifier, method, pop_receiver(verifier, method));
    } else if (decoded->code == BC_invokeinterface) {
        pop_receiver(verifier, method);
    }
    if (vtype_kind(signature->result) != V_TOP) vframe_push(verifier, signature->result);
}

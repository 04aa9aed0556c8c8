// The static constraints on code (JVMS 4.9.1): all that can be said of an instruction without knowing
// types. They hold in unreachable code too, so anything may decode a verified method from end to end.
#include <string.h>

#include "core/classfile/names.h"
#include "core/classfile/verifier/verifier.h"
#include "core/classfile/version.h"

// `tags` has a bit for each kind of entry that is allowed.
static bool expect_constant(Verifier *verifier, uint32_t index, uint32_t tags) {
    if (tags >> pool_tag(verifier->pool, index) & 1) return true;
    verifier_fail(verifier, "Illegal type at constant pool entry %u", index);
    return false;
}

static void check_local(Verifier *verifier, const Decoded *decoded) {
    Bytecode code = decoded->code;
    bool wide = code == BC_lload || code == BC_dload || code == BC_lstore || code == BC_dstore;
    if (decoded->index + wide >= verifier->code.max_locals)
        verifier_fail(verifier, "Illegal local variable number");
}

static void check_ldc(Verifier *verifier, const Decoded *decoded) {
    uint32_t tags = 1 << CONSTANT_INTEGER | 1 << CONSTANT_FLOAT | 1 << CONSTANT_LONG | 1 << CONSTANT_DOUBLE |
                    1 << CONSTANT_STRING | 1 << CONSTANT_METHOD_HANDLE | 1 << CONSTANT_METHOD_TYPE |
                    1 << CONSTANT_DYNAMIC;
    if (verifier->file->major_version >= JAVA_5) tags |= 1 << CONSTANT_CLASS;
    if (!expect_constant(verifier, decoded->index, tags)) return;
    bool wants_wide = verifier->code.bytecode[decoded->bci] == BC_ldc2_w;
    if (type_is_wide(bytecode_effect(verifier->pool, decoded).pushes) != wants_wide) {
        verifier_fail(verifier, "Wrong size of constant at constant pool entry %u", decoded->index);
    }
}

static void check_switch(Verifier *verifier, const Decoded *decoded) {
    for (uint32_t at = decoded->bci + 1; at % 4 != 0; at++) {
        if (verifier->code.bytecode[at] != 0 && verifier->file->major_version < JAVA_7) {
            verifier_fail(verifier, "Nonzero padding byte in lookupswitch or tableswitch");
        }
    }
    for (uint32_t i = 1; i < decoded->case_count; i++) {
        if (bytecode_case(decoded, i - 1).key >= bytecode_case(decoded, i).key) {
            verifier_fail(verifier, "Bad lookupswitch instruction: its keys are not in increasing order");
        }
    }
}

static void check_field(Verifier *verifier, const Decoded *decoded) {
    if (!expect_constant(verifier, decoded->index, 1 << CONSTANT_FIELD)) return;
    uint16_t owner = read_u16(pool_body(verifier->pool, decoded->index));
    if (decoded->code >= BC_getfield && pool_name(verifier->pool, owner)->text[0] == '[') {
        verifier_fail(verifier, "Expecting reference to class at constant pool index %u", decoded->index);
    }
}

static uint32_t callable_tags(const Verifier *verifier, Bytecode code) {
    if (code == BC_invokedynamic) return 1 << CONSTANT_INVOKE_DYNAMIC;
    if (code == BC_invokeinterface) return 1 << CONSTANT_INTERFACE_METHOD;
    if (code == BC_invokevirtual || verifier->file->major_version < JAVA_8) return 1 << CONSTANT_METHOD;
    return 1 << CONSTANT_METHOD | 1 << CONSTANT_INTERFACE_METHOD;
}

static void check_call(Verifier *verifier, const Decoded *decoded) {
    if (!expect_constant(verifier, decoded->index, callable_tags(verifier, decoded->code))) return;
    const Symbol *name = pool_member(verifier->pool, decoded->index).name;
    if (name->text[0] == '<' && (decoded->code != BC_invokespecial || name != SYMBOL("<init>"))) {
        verifier_fail(verifier, "Illegal call to internal method");
    }
    if (decoded->code == BC_invokeinterface &&
        (uint32_t)decoded->value != verifier_member_signature(verifier, decoded->index)->words + 1) {
        verifier_fail(verifier, "Inconsistent args count operand in invokeinterface");
    }
}

static void check_class_operand(Verifier *verifier, const Decoded *decoded) {
    if (!expect_constant(verifier, decoded->index, 1 << CONSTANT_CLASS)) return;
    int32_t dimensions = (int32_t)strspn(pool_name(verifier->pool, decoded->index)->text, "[");
    if (decoded->code == BC_new && dimensions > 0) verifier_fail(verifier, "Illegal new instruction");
    if (decoded->code == BC_anewarray && dimensions == MOST_DIMENSIONS) {
        verifier_fail(verifier, "Illegal anewarray instruction, array has more than 255 dimensions");
    }
    if (decoded->code == BC_multianewarray && (decoded->value == 0 || decoded->value > dimensions)) {
        verifier_fail(verifier, "Illegal dimension in multianewarray instruction: %d", decoded->value);
    }
}

static void check_operands(Verifier *verifier, const Decoded *decoded) {
    switch (decoded->code) {
    case BC_iload ... BC_aload:
    case BC_istore ... BC_astore:
    case BC_iinc:
    case BC_ret: check_local(verifier, decoded); break;
    case BC_ldc: check_ldc(verifier, decoded); break;
    case BC_tableswitch:
    case BC_lookupswitch: check_switch(verifier, decoded); break;
    case BC_getstatic ... BC_putfield: check_field(verifier, decoded); break;
    case BC_invokevirtual ... BC_invokedynamic: check_call(verifier, decoded); break;
    case BC_new:
    case BC_anewarray:
    case BC_multianewarray:
    case BC_checkcast:
    case BC_instanceof: check_class_operand(verifier, decoded); break;
    case BC_newarray:
        if (bytecode_array_type(decoded->value) == TYPE_VOID) verifier_fail(verifier, "Illegal array type");
        break;
    default: break;
    }
}

static void mark_target(Verifier *verifier, int32_t bci) {
    VInstruction *target = verifier_instruction(verifier, (uint32_t)bci);
    if (target != NULL) {
        target->starts_block = true;
    } else {
        verifier_fail(verifier, "Illegal target of jump or branch: %d", bci);
    }
}

static void check_targets(Verifier *verifier) {
    vector_each(instruction, &verifier->instructions) {
        const Decoded *decoded = &instruction->decoded;
        if (!bytecode_branches(decoded->code)) continue;
        verifier->bci = decoded->bci;
        mark_target(verifier, decoded->target);
        for (uint32_t i = 0; i < decoded->case_count; i++)
            mark_target(verifier, bytecode_case(decoded, i).target);
    }
}

static void check_handlers(Verifier *verifier) {
    for (uint32_t i = 0; i < verifier->code.handler_count; i++) {
        HandlerInfo handler = classfile_handler(&verifier->code, i);
        VInstruction *start = verifier_instruction(verifier, handler.start);
        VInstruction *target = verifier_instruction(verifier, handler.target);
        verifier->bci = handler.start;
        if (start == NULL || !verifier_is_boundary(verifier, handler.end)) {
            verifier_fail_format(verifier, "Illegal exception table range %u to %u", handler.start,
                                 handler.end);
        } else if (target == NULL) {
            verifier_fail_format(verifier, "Illegal exception table handler_pc %u", handler.target);
        } else {
            start->opens_range = true;
            target->starts_block = true;
        }
    }
}

void verifier_decode(Verifier *verifier) {
    const CodeInfo *code = &verifier->code;
    verifier->positions = verifier_allocate(verifier, code->length * sizeof(uint16_t));
    verifier->instructions.count = 0;
    vector_reserve(&verifier->instructions, code->length);
    for (uint32_t bci = 0; bci < code->length && !verifier->failed;) {
        VInstruction *instruction = &verifier->instructions.items[verifier->instructions.count++];
        *instruction = (VInstruction){0};
        verifier->bci = bci;
        if (!bytecode_decode(code, bci, &instruction->decoded)) {
            verifier_fail(verifier, "Bad instruction");
            return;
        }
        verifier->positions[bci] = (uint16_t)verifier->instructions.count;
        check_operands(verifier, &instruction->decoded);
        bci = instruction->decoded.next;
    }
    check_targets(verifier);
    check_handlers(verifier);
}

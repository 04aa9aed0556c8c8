// Picking the variant of an instruction that the selected modules need. This is the only place where
// execution looks at which modules they are, and it happens once for each instruction, not each time it runs.
#pragma once

#include "core/model/upcalls.h"
#include "dispatch/ops/decode.h"
#include "gc/access.h"
#include "threads/safepoint.h"

ALWAYS_INLINE Opcode polling_opcode(Opcode unpolled) {
    return unpolled + polling_scheme->poll;
}

ALWAYS_INLINE Opcode returning_opcode(Opcode unpolled) {
    return poll_placement == POLL_AT_RETURNS ? polling_opcode(unpolled) : unpolled;
}

ALWAYS_INLINE Opcode allocating_opcode(Opcode bumping) {
    return bumping + collector->allocator;
}

ALWAYS_INLINE Storage storage_of(BasicType type) {
    switch (type) {
    case TYPE_BOOLEAN: return STORAGE_BOOLEAN;
    case TYPE_BYTE: return STORAGE_BYTE;
    case TYPE_CHAR: return STORAGE_CHAR;
    case TYPE_SHORT: return STORAGE_SHORT;
    case TYPE_LONG:
    case TYPE_DOUBLE: return STORAGE_64;
    case TYPE_REFERENCE: return STORAGE_REF;
    default: return STORAGE_32;
    }
}

// `first` is the first of a family of HEAP_STORES.
ALWAYS_INLINE Opcode heap_store_opcode(Opcode first, BasicType type) {
    return first + storage_of(type) + (type == TYPE_REFERENCE ? barrier_kind : 0);
}

// `first` is the first of a family of HEAP_LOADS.
ALWAYS_INLINE Opcode heap_load_opcode(Opcode first, BasicType type) {
    return first + storage_of(type) + (type == TYPE_REFERENCE && barrier_kind == BARRIER_CALL);
}

ALWAYS_INLINE Opcode field_opcode(Bytecode use, const Field *field) {
    bool is_volatile = (field->access & ACC_VOLATILE) != 0;
    Storage storage = storage_of(field->type);
    switch (use) {
    case BC_getstatic:
        return (is_volatile ? OP_get_volatile_static_boolean : OP_get_static_boolean) + storage;
    case BC_putstatic:
        return (is_volatile ? OP_put_volatile_static_boolean : OP_put_static_boolean) + storage;
    case BC_getfield:
        return heap_load_opcode(is_volatile ? OP_get_volatile_field_boolean : OP_get_field_boolean,
                                field->type);
    default:
        return heap_store_opcode(is_volatile ? OP_put_volatile_field_boolean : OP_put_field_boolean,
                                 field->type);
    }
}

ALWAYS_INLINE Opcode call_opcode(CallKind kind, uint32_t argument_count) {
    return OP_call_static_0 + kind * (ANY_ARITY + 1) + MIN(argument_count, ANY_ARITY);
}

// The operand that says where a call goes.
ALWAYS_INLINE void prepare_call(Call *op, const CallTarget *target) {
    switch (target->kind) {
    case CALL_VIRTUAL: op->vtable_index = target->method->vtable_index; break;
    case CALL_INTERFACE: op->interface_key = class_interface_key(target->interface, target->method); break;
    case CALL_LINKED: op->linked = target->linked; break;
    default: op->method = target->method; break;
    }
}

// The variant of an instruction for Unsafe that has the collector's barrier. Other opcodes stay as they are.
ALWAYS_INLINE Opcode operation_opcode(Opcode opcode) {
    bool is_raw = opcode >= OP_get_raw_boolean && opcode < OP_add_raw_32;
    return opcode + (is_raw && op_storage(opcode) == STORAGE_REF ? barrier_kind : 0);
}

// The operands of `new` for a class, and its opcode. The slow one also throws for an abstract class.
ALWAYS_INLINE Opcode prepare_new(New *op, const Class *class) {
    op->class_id = class->id;
    op->words = (uint16_t)(class->instance_bytes / WORD_BYTES);
    bool is_simple = (class->access & (ACC_ABSTRACT | ACC_INTERFACE)) == 0 && !class->has_finalizer &&
                     class->instance_bytes <= MAX_SMALL_OBJECT_BYTES;
    return is_simple ? allocating_opcode(OP_new_bump) : OP_new_slowly;
}

ALWAYS_INLINE bool operator_commutes(Opcode opcode) {
    return opcode == OP_iadd || opcode == OP_imul || opcode == OP_iand || opcode == OP_ior ||
           opcode == OP_ixor || opcode == OP_ladd || opcode == OP_lmul || opcode == OP_land ||
           opcode == OP_lor || opcode == OP_lxor;
}

// The condition that holds with the operands swapped, and the one that holds when this one does not.
ALWAYS_INLINE Condition condition_mirrored(Condition condition) {
    static const Condition mirrors[] = {IF_EQ, IF_NE, IF_GT, IF_LE, IF_LT, IF_GE};
    return mirrors[condition];
}

ALWAYS_INLINE Condition condition_negated(Condition condition) {
    return condition ^ 1;
}

// `first` is OP_if_eq or OP_if_constant_eq.
ALWAYS_INLINE Opcode branch_opcode(Opcode first, Condition condition) {
    return first + condition * POLL_KIND_COUNT;
}

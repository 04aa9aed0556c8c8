// Picking the variant of an instruction that the selected modules need. This is the only place where
// execution looks at which modules they are, and it happens once for each instruction, not each time it runs.
#pragma once

#include "core/model/upcalls.h"
#include "dispatch/ops/formats.h"
#include "dispatch/ops/opcodes.h"
#include "gc/access.h"
#include "threads/safepoint.h"

ALWAYS_INLINE Opcode polling_opcode(Opcode unpolled) {
    return unpolled + polling_scheme->poll;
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

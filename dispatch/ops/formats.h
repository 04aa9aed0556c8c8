// The layouts of instructions, which all engines share. A 16-bit operand names a slot of the frame.
//
// Operands that depend on the constant pool are filled in when the instruction first runs. Until then its
// head is that of `resolve`, and the head is stored last, so no thread sees half an instruction.
#pragma once

#include "core/model/code.h"

typedef struct Bare {
    Instruction base;
} Bare;

typedef struct Unary {
    Instruction base;
    uint16_t dst, src;
} Unary;

typedef struct Binary {
    Instruction base;
    uint16_t dst, lhs, rhs;
} Binary;

typedef struct BinaryConstant {
    Instruction base;
    uint16_t dst, lhs;
    int32_t rhs;
} BinaryConstant;

typedef struct Constant {
    Instruction base;
    uint16_t dst;
    uint32_t bits;
} Constant;

typedef struct WideConstant {
    Instruction base;
    uint16_t dst;
    uint64_t bits;
} WideConstant;

typedef struct Move {
    uint16_t dst, src;
} Move;

typedef struct Moves {
    Instruction base;
    uint32_t count;
    Move moves[];
} Moves;

// Branch distances are in bytes, from the start of the instruction.
typedef struct Branch {
    Instruction base;
    uint16_t lhs;
    union {
        uint16_t rhs;
        int16_t constant;
    };
    int32_t distance;
} Branch;

// For a table switch `cases` holds a distance for each key from `low` up. For a lookup switch it holds the
// sorted keys, and then their distances.
typedef struct Switch {
    Instruction base;
    uint16_t key;
    int32_t low;
    uint32_t count;
    int32_t otherwise;
    int32_t cases[];
} Switch;

typedef struct FieldAccess {
    Instruction base;
    uint16_t value, object;
    uint32_t offset;
} FieldAccess;

typedef struct StaticAccess {
    Instruction base;
    uint16_t value;
    void *address;
} StaticAccess;

typedef struct ElementAccess {
    Instruction base;
    uint16_t value, array, index;
} ElementAccess;

typedef struct New {
    Instruction base;
    uint16_t dst, words;
    ClassId class_id;
} New;

// A type test of the object `src`, or a new array of the length `src`.
typedef struct Typed {
    Instruction base;
    uint16_t dst, src;
    ClassId class_id;
} Typed;

// The lengths are in `count` slots from `first`.
typedef struct NewMultiArray {
    Instruction base;
    uint16_t dst, first, count;
    ClassId class_id;
} NewMultiArray;

// A call gathers its arguments from any slots, so that passing a local takes no instruction of its own.
// The last 16 bits of the instruction name the slot for the result, where a return finds them.
typedef struct Call {
    Instruction base;
    union {
        Method *method;
        uint32_t vtable_index;
        uint32_t interface_key;
        const struct LinkedCall *linked;
    };
    uint16_t frame; // Where the callee's frame starts.
    // With more than MAX_FIXED_ARITY arguments, their count comes first.
    uint16_t arguments[];
} Call;

enum { MAX_FIXED_ARITY = 5, ANY_ARITY };

ALWAYS_INLINE size_t call_bytes(uint32_t count) {
    return align_up(offsetof(Call, arguments) + (count + (count > MAX_FIXED_ARITY) + 1) * sizeof(uint16_t),
                    8);
}

ALWAYS_INLINE uint16_t *call_result(const Instruction *return_pc) {
    return (uint16_t *)return_pc - 1;
}

// A result narrower than int is cut down (JVMS 6.5, ireturn) by shifting it up and back, and masking.
typedef struct Return {
    Instruction base;
    uint16_t src, shift;
    union {
        uint32_t mask;
        uint32_t constant;
    };
} Return;

typedef struct NativeCall {
    Instruction base;
    uint16_t dst;
    union {
        Builtin *builtin;
        Intrinsic *intrinsic;
    };
} NativeCall;

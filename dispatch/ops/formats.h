// The layouts of instructions, which all engines share. A 16-bit operand names a slot of the frame.
//
// Slots come first in every layout: the one that the instruction writes, if any, and then those it reads.
//
// Operands that depend on the constant pool are filled in when the instruction first runs. Until then its
// head is that of `resolve`, and the head is stored last, so no thread sees half an instruction.
#pragma once

#include "core/model/code.h"

typedef struct Bare {
    Instruction base;
} Bare;

typedef struct Use {
    Instruction base;
    uint16_t src;
} Use;

typedef struct Result {
    Instruction base;
    uint16_t dst;
} Result;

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

// A test of an object's class, which branches or else throws ClassCastException.
typedef struct TypeBranch {
    Instruction base;
    uint16_t src;
    uint16_t depth; // For a secondary supertype, the hash of its id.
    int32_t distance;
    ClassId class_id;
} TypeBranch;

// Taken if the reference is not above the bar, which is 0 until the code's assumptions stop holding.
typedef struct AssumptionBranch {
    Instruction base;
    uint16_t src;
    int32_t distance;
    const _Atomic Ref *bar;
} AssumptionBranch;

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

// An access through Unsafe, to the place that an object and an offset name.
typedef struct RawLoad {
    Instruction base;
    uint16_t dst, object, offset;
} RawLoad;

typedef struct RawStore {
    Instruction base;
    uint16_t object, offset, value;
} RawStore;

typedef struct RawUpdate {
    Instruction base;
    uint16_t dst, object, offset, value, replacement;
} RawUpdate;

typedef struct CharacterStore {
    Instruction base;
    uint16_t array, index, value;
} CharacterStore;

// A lock belongs to the frame that starts so many slots above this one. That is 0 unless it was inlined.
typedef struct Lock {
    Instruction base;
    uint16_t src, frame;
} Lock;

// A profile is kept in the code. Threads may lose each other's updates, which only blurs it.
ALWAYS_INLINE uint32_t profile_read(const uint32_t *place) {
    return __atomic_load_n(place, __ATOMIC_RELAXED);
}

typedef struct Counter {
    Instruction base;
    uint32_t count, limit;
} Counter;

// The first two classes that a call's receiver had, and how often it had those and any other.
typedef struct ReceiverProfile {
    Instruction base;
    uint16_t src;
    uint32_t others;
    ClassId classes[2];
    uint32_t counts[2];
} ReceiverProfile;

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

// The slots of the `count` lengths follow.
typedef struct NewMultiArray {
    Instruction base;
    uint16_t dst, count;
    ClassId class_id;
    uint16_t lengths[];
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

ALWAYS_INLINE const uint16_t *call_arguments(const Call *op, uint32_t arity) {
    return arity == ANY_ARITY ? op->arguments + 1 : op->arguments;
}

ALWAYS_INLINE uint32_t call_argument_count(const Call *op, uint32_t arity) {
    return arity == ANY_ARITY ? op->arguments[0] : arity;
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

// For the JIT, the operands of each layout other than plain slots: CONSTANT for one that it patches into the
// machine code, and NARROW for a slot that holds no more than 32 bits. An instruction whose layout is
// INTERPRETED is left to its handler in the interpreter.
// clang-format off
#define OPERANDS_Bare
#define OPERANDS_Use              NARROW(src)
#define OPERANDS_Result
#define OPERANDS_Unary
#define OPERANDS_Binary
#define OPERANDS_BinaryConstant   CONSTANT(rhs)
#define OPERANDS_Constant         CONSTANT(bits)
#define OPERANDS_WideConstant     CONSTANT(bits)
#define OPERANDS_Moves            INTERPRETED
#define OPERANDS_Branch           if (reads == 1) { CONSTANT(constant) }
#define OPERANDS_TypeBranch       NARROW(src) CONSTANT(depth) CONSTANT(class_id)
#define OPERANDS_AssumptionBranch CONSTANT(bar)
#define OPERANDS_Switch
#define OPERANDS_FieldAccess      NARROW(object) CONSTANT(offset)
#define OPERANDS_StaticAccess     CONSTANT(address)
#define OPERANDS_ElementAccess    NARROW(array) NARROW(index)
#define OPERANDS_RawLoad          NARROW(object)
#define OPERANDS_RawStore         NARROW(object)
#define OPERANDS_RawUpdate        NARROW(object)
#define OPERANDS_CharacterStore   NARROW(array) NARROW(index)
#define OPERANDS_Lock             NARROW(src) CONSTANT(frame)
#define OPERANDS_Counter          INTERPRETED
#define OPERANDS_ReceiverProfile  INTERPRETED
#define OPERANDS_New              CONSTANT(words) CONSTANT(class_id)
#define OPERANDS_Typed            NARROW(src) CONSTANT(class_id)
#define OPERANDS_NewMultiArray    INTERPRETED
#define OPERANDS_Call             CONSTANT(frame) CALL_TARGET
#define OPERANDS_Return           CONSTANT(shift) CONSTANT(mask)
#define OPERANDS_NativeCall       INTERPRETED
// clang-format on

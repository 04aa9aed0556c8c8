// What the parts of the verifier share.
//
// Each method is first decoded and held to the static constraints. Then one of two strategies finds the
// frame before each instruction: type checking reads it from the StackMapTable, and type inference
// computes it. Both leave the meaning of an instruction to the same rules.
//
// Failure is sticky: only the first counts, and after it no class is loaded. So a rule is a plain list of
// demands, and only the loops over instructions need to look at `failed`.
#pragma once

#include "core/base/table.h"
#include "core/classfile/bytecode.h"
#include "core/classfile/handler_index.h"
#include "core/classfile/verifier/types.h"
#include "core/classfile/verify.h"

// The types in the locals and on the operand stack. A long or a double is always followed by V_SECOND_HALF.
typedef struct VFrame {
    VType *locals;
    VType *stack;
    uint32_t local_count; // The locals from here on are V_TOP, whatever the array holds.
    uint32_t depth;
    bool this_uninitialized; // A constructor has yet to call another on `this`.
    uint64_t *activity;      // See subroutines.c. NULL in a method that has no subroutine.
} VFrame;

typedef struct VInstruction {
    Decoded decoded;
    VFrame *frame;     // The frame declared or inferred before the instruction, or NULL.
    bool opens_range;  // A handler's range starts here.
    bool starts_block; // Inference keeps a frame here.
    bool pending;      // That frame has changed since inference last started from it.
} VInstruction;

// A descriptor in verification types. That of a field has only a result.
typedef struct VSignature {
    VType result;
    uint32_t words;
    uint32_t count;
    VType parameters[];
} VSignature;

typedef struct Verifier {
    const Hierarchy *hierarchy;
    const ClassFile *file;
    const ConstantPool *pool;
    Rejection *rejection;
    bool failed;
    bool unreadable_map; // The failure was a StackMapTable that cannot even be parsed.
    Arena class_arena;
    Table classes;                 // The ClassFacts for each name that has been needed.
    const VSignature **signatures; // By the pool index of the descriptor, filled on demand.

    // The rest concerns the method in hand.
    const MemberInfo *method;
    const VSignature *signature;
    CodeInfo code;
    HandlerIndex handlers;
    Arena method_arena;
    VECTOR(VInstruction) instructions;
    uint16_t *positions; // For each bytecode index, one more than its place in `instructions`, or 0.
    uint32_t bci;        // Of the instruction in hand, for messages.
    VFrame frame;        // The frame that the rules work on.
    bool locals_changed; // Whether the handlers have yet to see the frame's locals.
    VECTOR(struct Subroutine) subroutines;
} Verifier;

// The instruction that starts at `bci`, or NULL.
ALWAYS_INLINE VInstruction *verifier_instruction(const Verifier *verifier, uint32_t bci) {
    if (bci >= verifier->code.length || verifier->positions[bci] == 0) return NULL;
    return &verifier->instructions.items[verifier->positions[bci] - 1];
}

// Whether a range of instructions may end at `bci`.
ALWAYS_INLINE bool verifier_is_boundary(const Verifier *verifier, uint32_t bci) {
    return bci == verifier->code.length || verifier_instruction(verifier, bci) != NULL;
}

ALWAYS_INLINE VType verifier_own_type(const Verifier *verifier) {
    return vtype_object(verifier->file->name);
}

// verify.c

// Like `verify_class`, but by type inference whatever the version of the class.
bool verify_class_by_inference(const Hierarchy *hierarchy, Rejection *rejection);

// These reject the class, the first and last with a VerifyError and the second with a ClassFormatError.
COLD void verifier_fail(Verifier *verifier, const char *format, ...) PRINTF_LIKE(2);
COLD void verifier_fail_format(Verifier *verifier, const char *format, ...) PRINTF_LIKE(2);
COLD void verifier_mismatch(Verifier *verifier, const char *problem, VType found, VType wanted);

// Zeroed memory that lasts for the method. Rejects a method that asks for an absurd amount in all.
void *verifier_allocate(Verifier *verifier, size_t bytes) __attribute__((returns_nonnull));

// types.c

// For a pool entry that has a NameAndType.
const VSignature *verifier_member_signature(Verifier *verifier, uint32_t index);
const VSignature *verifier_signature(Verifier *verifier, uint32_t descriptor_index);

// subtyping.c. These may load classes.

bool verifier_is_subtype(Verifier *verifier, VType from, VType to);
// The most specific type that both are assignable to, which may be V_TOP.
VType verifier_common_type(Verifier *verifier, VType a, VType b);
// The field or method that a class itself declares, or NULL.
const MemberInfo *verifier_declared_member(const ClassFile *file, MemberRef member);
// Requires that a protected member of a superclass in another package is reached only through an object
// of the verified class (JVMS 4.10.1.8).
void verifier_check_protected(Verifier *verifier, MemberRef member, VType receiver);

ALWAYS_INLINE bool verifier_assignable(Verifier *verifier, VType from, VType to) {
    return vtype_equal(from, to) || verifier_is_subtype(verifier, from, to);
}

// constraints.c

// Fills `instructions` and `positions`, and checks the static constraints on all code, reachable or not.
void verifier_decode(Verifier *verifier);

// rules.c and member_rules.c

// Takes the frame across an instruction. Where control goes next is for the strategy to follow.
void verifier_apply(Verifier *verifier, const Decoded *decoded);
void verifier_apply_field(Verifier *verifier, const Decoded *decoded);
void verifier_apply_call(Verifier *verifier, const Decoded *decoded);

// flow.c

// How a strategy takes a frame to the instruction at a bytecode index.
typedef void VerifierEdge(Verifier *verifier, const VFrame *frame, uint32_t target);
// Applies an instruction, and follows its edges to handlers and to the targets of all branches but jsr.
void verifier_step(Verifier *verifier, const VInstruction *instruction, VerifierEdge *edge);
// Requires that the class which each handler catches is a Throwable.
void verifier_check_catch_types(Verifier *verifier);

// stack_map.c, checking.c and inference.c

// Gives each instruction the frame that the StackMapTable declares for it.
void verifier_read_stack_map(Verifier *verifier);
void verifier_check_types(Verifier *verifier);
void verifier_infer_types(Verifier *verifier);
// The edge of type inference: merges a frame into that of the target.
void verifier_merge_into(Verifier *verifier, const VFrame *frame, uint32_t target);

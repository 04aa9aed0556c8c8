// The one list of instructions: X(name, Format, handler, constant arguments of the handler...).
//
// Where a module or a type calls for variants of an instruction, they share one handler and differ in its
// constant arguments. Variants stand in the order of the enumeration that tells them apart, so the
// translator picks one by adding to the first.
#pragma once

#include <stdint.h>

#include "dispatch/ops/superinstructions.h"

// clang-format off

// The Java operators, by the names of their bytecodes. Those on integers also take a constant.
#define INTEGER_OPERATORS(Y, X) \
    Y(X, iadd) Y(X, isub) Y(X, imul) Y(X, iand) Y(X, ior) Y(X, ixor) Y(X, ishl) Y(X, ishr) Y(X, iushr) \
    Y(X, ladd) Y(X, lsub) Y(X, lmul) Y(X, land) Y(X, lor) Y(X, lxor) Y(X, lshl) Y(X, lshr) Y(X, lushr)
#define DIVIDING_OPERATORS(Y, X) Y(X, idiv) Y(X, irem) Y(X, ldiv) Y(X, lrem)
#define FLOATING_OPERATORS(Y, X) \
    Y(X, fadd) Y(X, fsub) Y(X, fmul) Y(X, fdiv) Y(X, frem) Y(X, dadd) Y(X, dsub) Y(X, dmul) Y(X, ddiv) Y(X, drem)
#define COMPARING_OPERATORS(Y, X) Y(X, lcmp) Y(X, fcmpl) Y(X, fcmpg) Y(X, dcmpl) Y(X, dcmpg)
#define UNARY_OPERATORS(Y, X) \
    Y(X, ineg) Y(X, lneg) Y(X, fneg) Y(X, dneg) Y(X, i2l) Y(X, i2f) Y(X, i2d) Y(X, l2i) Y(X, l2f) Y(X, l2d) \
    Y(X, f2i) Y(X, f2l) Y(X, f2d) Y(X, d2i) Y(X, d2l) Y(X, d2f) Y(X, i2b) Y(X, i2c) Y(X, i2s)

// Methods of the class library that the optimiser treats as operators.
#define LIBRARY_UNARY_OPERATORS(Y, X) Y(X, dsqrt) Y(X, iabs) Y(X, fabs) Y(X, dabs) \
    Y(X, lbitcount) Y(X, iclz) Y(X, lclz) Y(X, ictz) Y(X, lctz) Y(X, iswap) Y(X, lswap)
#define LIBRARY_BINARY_OPERATORS(Y, X) Y(X, imin) Y(X, imax) Y(X, lmin) Y(X, lmax) Y(X, irotl) Y(X, lrotl)

#define UNARY_OP(X, name)    X(name, Unary, unary, java_##name)
#define BINARY_OP(X, name)   X(name, Binary, binary, java_##name)
#define INTEGER_OP(X, name)  BINARY_OP(X, name) X(name##_constant, BinaryConstant, binary_constant, java_##name)
#define DIVIDING_OP(X, name) X(name, Binary, divide, java_##name) \
                             X(name##_constant, BinaryConstant, binary_constant, java_##name)

// By PollKind.
#define POLLED(X, name, ...) \
    X(name, __VA_ARGS__, POLL_NONE)                     X(name##_global_flag, __VA_ARGS__, POLL_GLOBAL_FLAG) \
    X(name##_thread_flag, __VA_ARGS__, POLL_THREAD_FLAG) X(name##_guard_page, __VA_ARGS__, POLL_GUARD_PAGE) \
    X(name##_code_patch, __VA_ARGS__, POLL_CODE_PATCH)

// By Condition. Y is X itself or POLLED.
#define CONDITIONS(Y, X, name, ...) \
    Y(X, name##_eq, __VA_ARGS__, IF_EQ) Y(X, name##_ne, __VA_ARGS__, IF_NE) Y(X, name##_lt, __VA_ARGS__, IF_LT) \
    Y(X, name##_ge, __VA_ARGS__, IF_GE) Y(X, name##_gt, __VA_ARGS__, IF_GT) Y(X, name##_le, __VA_ARGS__, IF_LE)
#define UNPOLLED(X, ...) X(__VA_ARGS__)
#define COMPARING_BRANCHES(X, name) CONDITIONS(UNPOLLED, X, if_##name, Branch, branch_on_comparison, java_##name)

// By Storage.
#define STORAGES(X, name, ...) \
    X(name##_boolean, __VA_ARGS__, STORAGE_BOOLEAN) X(name##_byte, __VA_ARGS__, STORAGE_BYTE) \
    X(name##_char, __VA_ARGS__, STORAGE_CHAR)       X(name##_short, __VA_ARGS__, STORAGE_SHORT) \
    X(name##_32, __VA_ARGS__, STORAGE_32)           X(name##_64, __VA_ARGS__, STORAGE_64) \
    X(name##_ref, __VA_ARGS__, STORAGE_REF)
// By BarrierKind, from the second.
#define BARRIERS(X, name, Format, handler, ...) \
    X(name##_ref_card, Format, handler, __VA_ARGS__ __VA_OPT__(,) BARRIER_CARD, STORAGE_REF) \
    X(name##_ref_object, Format, handler, __VA_ARGS__ __VA_OPT__(,) BARRIER_OBJECT, STORAGE_REF) \
    X(name##_ref_field, Format, handler, __VA_ARGS__ __VA_OPT__(,) BARRIER_FIELD, STORAGE_REF) \
    X(name##_ref_snapshot, Format, handler, __VA_ARGS__ __VA_OPT__(,) BARRIER_SNAPSHOT, STORAGE_REF) \
    X(name##_ref_call, Format, handler, __VA_ARGS__ __VA_OPT__(,) BARRIER_CALL, STORAGE_REF)
// By Storage and then by BarrierKind, the ways of storing in the heap.
#define HEAP_STORES(X, name, Format, handler, ...) \
    STORAGES(X, name, Format, handler, __VA_ARGS__ __VA_OPT__(,) BARRIER_NONE) \
    BARRIERS(X, name, Format, handler, __VA_ARGS__)
// The same for loading, where only one kind has a barrier.
#define HEAP_LOADS(X, name, Format, handler, ...) \
    STORAGES(X, name, Format, handler, __VA_ARGS__ __VA_OPT__(,) BARRIER_NONE) \
    X(name##_ref_call, Format, handler, __VA_ARGS__ __VA_OPT__(,) BARRIER_CALL, STORAGE_REF)

// By TypeTest.
#define TYPE_TESTS(X, name, handler, ...) \
    X(name##_exact, TypeBranch, handler, TEST_EXACT __VA_OPT__(,) __VA_ARGS__) \
    X(name##_shallow, TypeBranch, handler, TEST_SHALLOW __VA_OPT__(,) __VA_ARGS__) \
    X(name##_secondary, TypeBranch, handler, TEST_SECONDARY __VA_OPT__(,) __VA_ARGS__) \
    X(name##_any, TypeBranch, handler, TEST_ANY __VA_OPT__(,) __VA_ARGS__)

// For 32 and 64 bits, and then by BarrierKind for references.
#define UPDATES(X, name, handler, outcome) \
    X(name##_32, RawUpdate, handler, outcome, BARRIER_NONE, STORAGE_32) \
    X(name##_64, RawUpdate, handler, outcome, BARRIER_NONE, STORAGE_64) \
    X(name##_ref, RawUpdate, handler, outcome, BARRIER_NONE, STORAGE_REF) \
    BARRIERS(X, name, RawUpdate, handler, outcome)

// By the number of arguments.
#define ARITIES(X, name) \
    X(name##_0, Call, name, 0) X(name##_1, Call, name, 1) X(name##_2, Call, name, 2) X(name##_3, Call, name, 3) \
    X(name##_4, Call, name, 4) X(name##_5, Call, name, 5) X(name##_n, Call, name, ANY_ARITY)

#define OPCODES(X) \
    /* moves.h */ \
    X(nop, Bare, nop) \
    X(move, Unary, move) \
    X(moves, Moves, moves) \
    X(constant, Constant, constant) \
    X(wide_constant, WideConstant, wide_constant) \
    /* arithmetic.h */ \
    INTEGER_OPERATORS(INTEGER_OP, X) \
    DIVIDING_OPERATORS(DIVIDING_OP, X) \
    FLOATING_OPERATORS(BINARY_OP, X) \
    COMPARING_OPERATORS(BINARY_OP, X) \
    UNARY_OPERATORS(UNARY_OP, X) \
    LIBRARY_UNARY_OPERATORS(UNARY_OP, X) \
    LIBRARY_BINARY_OPERATORS(BINARY_OP, X) \
    X(check_index, Binary, check_index) \
    /* branches.h */ \
    POLLED(X, poll, Bare, bare_poll) \
    POLLED(X, jump, Branch, jump) \
    CONDITIONS(POLLED, X, if, Branch, branch) \
    CONDITIONS(POLLED, X, if_constant, Branch, branch_on_constant) \
    COMPARING_OPERATORS(COMPARING_BRANCHES, X) \
    X(table_switch, Switch, table_switch) \
    X(lookup_switch, Switch, lookup_switch) \
    /* fields.h */ \
    HEAP_LOADS(X, get_field, FieldAccess, get_field, PLAIN) \
    HEAP_LOADS(X, get_volatile_field, FieldAccess, get_field, VOLATILE) \
    HEAP_STORES(X, put_field, FieldAccess, put_field, PLAIN) \
    HEAP_STORES(X, put_volatile_field, FieldAccess, put_field, VOLATILE) \
    STORAGES(X, get_static, StaticAccess, get_static, PLAIN) \
    STORAGES(X, get_volatile_static, StaticAccess, get_static, VOLATILE) \
    STORAGES(X, put_static, StaticAccess, put_static, PLAIN) \
    STORAGES(X, put_volatile_static, StaticAccess, put_static, VOLATILE) \
    /* arrays.h */ \
    X(length, Unary, length) \
    HEAP_LOADS(X, get_element, ElementAccess, get_element) \
    HEAP_STORES(X, put_element, ElementAccess, put_element) \
    X(equal_text, Binary, equal_text) \
    X(get_latin1_character, ElementAccess, get_character, STORAGE_BYTE) \
    X(get_utf16_character, ElementAccess, get_character, STORAGE_CHAR) \
    X(put_utf16_character, CharacterStore, put_character) \
    /* raw.h */ \
    HEAP_STORES(X, get_raw, RawLoad, get_raw, PLAIN) \
    HEAP_STORES(X, get_volatile_raw, RawLoad, get_raw, VOLATILE) \
    HEAP_STORES(X, put_raw, RawStore, put_raw, PLAIN) \
    HEAP_STORES(X, put_volatile_raw, RawStore, put_raw, VOLATILE) \
    X(release_raw_32, RawStore, put_raw, RELEASE, BARRIER_NONE, STORAGE_32) \
    X(release_raw_64, RawStore, put_raw, RELEASE, BARRIER_NONE, STORAGE_64) \
    UPDATES(X, compare_and_set, compare_raw, GIVES_SUCCESS) \
    UPDATES(X, compare_and_exchange, compare_raw, GIVES_FOUND) \
    X(add_raw_32, RawUpdate, add_raw, STORAGE_32) \
    X(add_raw_64, RawUpdate, add_raw, STORAGE_64) \
    X(full_fence, Bare, fence, VOLATILE) \
    X(half_fence, Bare, fence, RELEASE) \
    /* objects.h; allocation by AllocatorKind */ \
    X(new_bump, New, new_object, ALLOCATOR_BUMP) \
    X(new_free_list, New, new_object, ALLOCATOR_FREE_LIST) \
    X(new_call, New, new_object, ALLOCATOR_CALL) \
    X(new_slowly, New, new_slowly) \
    X(new_array_bump, Typed, new_array, ALLOCATOR_BUMP) \
    X(new_array_free_list, Typed, new_array, ALLOCATOR_FREE_LIST) \
    X(new_array_call, Typed, new_array, ALLOCATOR_CALL) \
    X(new_multi_array, NewMultiArray, new_multi_array) \
    X(check_cast, Typed, check_cast) \
    X(instance_of, Typed, instance_of) \
    X(get_class, Unary, get_class) \
    X(current_thread, Result, current_thread) \
    X(keep_alive, Use, keep_alive) \
    X(lock, Lock, lock) \
    X(unlock, Use, unlock) \
    X(unlock_method, Lock, unlock_method) \
    X(throw, Use, throw) \
    /* speculation.h */ \
    X(count, Counter, count) \
    X(count_to_limit, Counter, count_to_limit) \
    X(note_receiver, ReceiverProfile, note_receiver) \
    X(require_object, Use, require_object) \
    TYPE_TESTS(X, require_type, require_type) \
    TYPE_TESTS(X, if_type, branch_on_type, IF_EQ) \
    TYPE_TESTS(X, if_not_type, branch_on_type, IF_NE) \
    X(if_assumption_fails, AssumptionBranch, branch_on_assumption) \
    X(if_stressed, Branch, branch_on_stress) \
    X(trap, Bare, trap) \
    /* calls.h; calls by CallKind */ \
    ARITIES(X, call_static) \
    ARITIES(X, call_direct) \
    ARITIES(X, call_virtual) \
    ARITIES(X, call_interface) \
    ARITIES(X, call_linked) \
    ARITIES(X, call_intrinsic) \
    POLLED(X, return_void, Bare, return_void) \
    POLLED(X, return_value, Return, return_value) \
    POLLED(X, return_narrow, Return, return_narrow) \
    POLLED(X, return_constant, Return, return_constant) \
    X(try_intrinsic, NativeCall, try_intrinsic) \
    X(call_builtin, NativeCall, call_builtin) \
    X(enter_lambda_form, Use, enter_lambda_form) \
    X(enter_member, Use, enter_member) \
    X(dispatch_member, Use, dispatch_member) \
    X(abstract_method, Bare, abstract_method) \
    X(translate, Bare, translate) \
    X(resolve, Bare, resolve) \
    X(tally, Bare, tally)

// What each handler does with its operands, as
// F(handler, slots written, slots read, the one of those that must not be null counted from 1, effects).
// Calls, `moves` and `new_multi_array` have as many as their instructions say.
#define FAMILIES(F) \
    F(nop,                  0, 0, 0, 0) \
    F(move,                 1, 1, 0, PURE) \
    F(moves,                0, 0, 0, 0) \
    F(constant,             1, 0, 0, PURE) \
    F(wide_constant,        1, 0, 0, PURE) \
    F(unary,                1, 1, 0, PURE) \
    F(binary,               1, 2, 0, PURE) \
    F(binary_constant,      1, 1, 0, PURE) \
    F(divide,               1, 2, 0, PURE | FAILS) \
    F(check_index,          1, 2, 0, PURE | FAILS) \
    F(bare_poll,            0, 0, 0, FAILS) \
    F(jump,                 0, 0, 0, BRANCHES | ENDS) \
    F(branch,               0, 2, 0, BRANCHES) \
    F(branch_on_constant,   0, 1, 0, BRANCHES) \
    F(branch_on_comparison, 0, 2, 0, BRANCHES) \
    F(table_switch,         0, 1, 0, ENDS) \
    F(lookup_switch,        0, 1, 0, ENDS) \
    F(get_field,            1, 1, 1, LOADS) \
    F(put_field,            0, 2, 2, STORES) \
    F(get_static,           1, 0, 0, LOADS) \
    F(put_static,           0, 1, 0, STORES) \
    F(length,               1, 1, 1, PURE) \
    F(get_element,          1, 2, 1, LOADS | FAILS) \
    F(put_element,          0, 3, 2, STORES | FAILS) \
    F(equal_text,           1, 2, 0, FAILS) \
    F(get_character,        1, 2, 1, LOADS | FAILS) \
    F(put_character,        0, 3, 1, STORES | FAILS) \
    F(get_raw,              1, 2, 0, FAILS) \
    F(put_raw,              0, 3, 0, FAILS | CLOBBERS) \
    F(compare_raw,          1, 4, 0, FAILS | CLOBBERS) \
    F(add_raw,              1, 3, 0, FAILS | CLOBBERS) \
    F(fence,                0, 0, 0, CLOBBERS) \
    F(new_object,           1, 0, 0, FAILS | CREATES) \
    F(new_slowly,           1, 0, 0, FAILS | CREATES | CLOBBERS) \
    F(new_array,            1, 1, 0, FAILS | CREATES) \
    F(new_multi_array,      1, 0, 0, FAILS | CREATES) \
    F(check_cast,           1, 1, 0, FAILS) \
    F(instance_of,          1, 1, 0, PURE) \
    F(get_class,            1, 1, 0, PURE) \
    F(current_thread,       1, 0, 0, PURE) \
    F(keep_alive,           0, 1, 0, 0) \
    F(lock,                 0, 1, 1, FAILS | CLOBBERS) \
    F(unlock,               0, 1, 1, FAILS | CLOBBERS) \
    F(unlock_method,        0, 0, 0, FAILS | CLOBBERS) \
    F(throw,                0, 1, 1, FAILS | ENDS) \
    F(count,                0, 0, 0, PROFILES) \
    F(count_to_limit,       0, 0, 0, PROFILES) \
    F(note_receiver,        0, 1, 0, PROFILES) \
    F(require_object,       0, 1, 1, 0) \
    F(require_type,         0, 1, 0, FAILS) \
    F(branch_on_type,       0, 1, 0, BRANCHES) \
    F(branch_on_assumption, 0, 1, 0, BRANCHES) \
    F(branch_on_stress,     0, 0, 0, BRANCHES) \
    F(trap,                 0, 0, 0, FAILS | ENDS) \
    F(call_static,          1, 0, 0, CALLS | FAILS | CLOBBERS) \
    F(call_direct,          1, 0, 1, CALLS | FAILS | CLOBBERS) \
    F(call_virtual,         1, 0, 1, CALLS | FAILS | CLOBBERS) \
    F(call_interface,       1, 0, 1, CALLS | FAILS | CLOBBERS) \
    F(call_linked,          1, 0, 0, CALLS | FAILS | CLOBBERS) \
    F(call_intrinsic,       1, 0, 0, CALLS | FAILS | CLOBBERS) \
    F(return_void,          0, 0, 0, RETURNS | ENDS) \
    F(return_value,         0, 1, 0, RETURNS | ENDS) \
    F(return_narrow,        0, 1, 0, RETURNS | ENDS) \
    F(return_constant,      0, 0, 0, RETURNS | ENDS) \
    F(try_intrinsic,        0, 0, 0, CLOBBERS) \
    F(call_builtin,         1, 0, 0, FAILS | CLOBBERS) \
    F(enter_lambda_form,    0, 0, 0, FAILS | ENDS) \
    F(enter_member,         0, 1, 0, FAILS | ENDS) \
    F(dispatch_member,      0, 1, 0, FAILS | ENDS) \
    F(abstract_method,      0, 0, 0, FAILS | ENDS) \
    F(translate,            0, 0, 0, ENDS) \
    F(resolve,              0, 0, 0, ENDS) \
    F(tally,                0, 0, 0, ENDS)

// clang-format on

// The superinstructions, as X(name, four parts), where `leave` stands for no part.
#define FUSED_2(X, a, b) X(a##_then_##b, a, b, leave, leave)
#define FUSED_3(X, a, b, c) X(a##_then_##b##_then_##c, a, b, c, leave)
#define FUSED_4(X, a, b, c, d) X(a##_then_##b##_then_##c##_then_##d, a, b, c, d)

#define ALL_OPCODES(X) OPCODES(X) SUPERINSTRUCTIONS(X)

enum {
    PURE = 1 << 0,  // Its result depends only on its operands.
    FAILS = 1 << 1, // It may throw or collect, even if no operand is null.
    LOADS = 1 << 2, // A field or an element.
    STORES = 1 << 3,
    CLOBBERS = 1 << 4, // It may write to any memory, or see what other threads have written.
    CREATES = 1 << 5,  // An object.
    BRANCHES = 1 << 6, // It has a distance, where Branch has.
    ENDS = 1 << 7,     // It never goes on to the next instruction.
    CALLS = 1 << 8,
    RETURNS = 1 << 9,
    PROFILES = 1 << 10,
};

typedef enum Opcode : uint16_t {
    // It returns from the engine to C, which each engine does in its own way. It has no handler.
    OP_leave,
#define X(name, ...) OP_##name,
    ALL_OPCODES(X)
#undef X
        OPCODE_COUNT
} Opcode;

// Under the every-op scheme, heads are those of a second set of opcodes, which test the thread's flag first.
#define TESTING_FIRST(opcode) ((uint32_t)(opcode) + OPCODE_COUNT)

// In the order of the bytecodes ifeq to ifle.
typedef enum Condition { IF_EQ, IF_NE, IF_LT, IF_GE, IF_GT, IF_LE } Condition;

// How a value is kept in a field or an array.
typedef enum Storage {
    STORAGE_BOOLEAN,
    STORAGE_BYTE,
    STORAGE_CHAR,
    STORAGE_SHORT,
    STORAGE_32,
    STORAGE_64,
    STORAGE_REF,
} Storage;

typedef enum Ordering { PLAIN, VOLATILE, RELEASE } Ordering;

// What an atomic comparison yields.
typedef enum Verdict { GIVES_SUCCESS, GIVES_FOUND } Verdict;

// How an object is tested for a type that is known in advance.
typedef enum TypeTest {
    TEST_EXACT,     // Is it of this very class?
    TEST_SHALLOW,   // The type is in the displays of its subtypes.
    TEST_SECONDARY, // It is an interface or a deep class.
    TEST_ANY,
} TypeTest;

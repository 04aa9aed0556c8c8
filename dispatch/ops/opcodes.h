// The one list of instructions: X(name, Format, handler, constant arguments of the handler...).
//
// Where a module or a type calls for variants of an instruction, they share one handler and differ in its
// constant arguments. Variants stand in the order of the enumeration that tells them apart, so the
// translator picks one by adding to the first.
#pragma once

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

#define UNARY_OP(X, name)    X(name, Unary, unary, java_##name)
#define BINARY_OP(X, name)   X(name, Binary, binary, java_##name)
#define INTEGER_OP(X, name)  BINARY_OP(X, name) X(name##_constant, BinaryConstant, binary_constant, java_##name)
#define DIVIDING_OP(X, name) X(name, Binary, divide, java_##name) \
                             X(name##_constant, BinaryConstant, binary_constant, java_##name)

// By PollKind.
#define POLLED(X, name, ...) \
    X(name, __VA_ARGS__, POLL_NONE)                     X(name##_global_flag, __VA_ARGS__, POLL_GLOBAL_FLAG) \
    X(name##_thread_flag, __VA_ARGS__, POLL_THREAD_FLAG) X(name##_guard_page, __VA_ARGS__, POLL_GUARD_PAGE)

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
// The same and then, by BarrierKind, the other ways of storing a reference in the heap.
#define HEAP_STORES(X, name, Format, handler, ...) \
    STORAGES(X, name, Format, handler, __VA_ARGS__ __VA_OPT__(,) BARRIER_NONE) \
    X(name##_ref_card, Format, handler, __VA_ARGS__ __VA_OPT__(,) BARRIER_CARD, STORAGE_REF) \
    X(name##_ref_object, Format, handler, __VA_ARGS__ __VA_OPT__(,) BARRIER_OBJECT, STORAGE_REF) \
    X(name##_ref_field, Format, handler, __VA_ARGS__ __VA_OPT__(,) BARRIER_FIELD, STORAGE_REF) \
    X(name##_ref_snapshot, Format, handler, __VA_ARGS__ __VA_OPT__(,) BARRIER_SNAPSHOT, STORAGE_REF) \
    X(name##_ref_call, Format, handler, __VA_ARGS__ __VA_OPT__(,) BARRIER_CALL, STORAGE_REF)
// The same for loading, where only one kind has a barrier.
#define HEAP_LOADS(X, name, Format, handler, ...) \
    STORAGES(X, name, Format, handler, __VA_ARGS__ __VA_OPT__(,) BARRIER_NONE) \
    X(name##_ref_call, Format, handler, __VA_ARGS__ __VA_OPT__(,) BARRIER_CALL, STORAGE_REF)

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
    /* branches.h */ \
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
    X(lock, Unary, lock) \
    X(unlock, Unary, unlock) \
    X(unlock_method, Bare, unlock_method) \
    X(throw, Unary, throw) \
    /* calls.h; calls by CallKind */ \
    ARITIES(X, call_static) \
    ARITIES(X, call_direct) \
    ARITIES(X, call_virtual) \
    ARITIES(X, call_interface) \
    ARITIES(X, call_linked) \
    POLLED(X, return_void, Bare, return_void) \
    POLLED(X, return_value, Return, return_value) \
    POLLED(X, return_narrow, Return, return_narrow) \
    POLLED(X, return_constant, Return, return_constant) \
    X(try_intrinsic, NativeCall, try_intrinsic) \
    X(call_builtin, NativeCall, call_builtin) \
    X(enter_lambda_form, Unary, enter_lambda_form) \
    X(enter_member, Unary, enter_member) \
    X(dispatch_member, Unary, dispatch_member) \
    X(abstract_method, Bare, abstract_method) \
    X(translate, Bare, translate) \
    X(resolve, Bare, resolve)

// clang-format on

typedef enum Opcode {
    // It returns from the engine to C, which each engine does in its own way. It has no handler.
    OP_leave,
#define X(name, ...) OP_##name,
    OPCODES(X)
#undef X
        OPCODE_COUNT
} Opcode;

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

typedef enum Ordering { PLAIN, VOLATILE } Ordering;

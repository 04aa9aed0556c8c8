// Calling native methods, and binding them to their C functions.
//
// A binding works out once where each argument goes. Nearly every signature fits the one prototype of
// `cpu_call`, so that a call is a few moves; the rest go through libffi.

#include <ffi.h>

#include "core/jdk/jni/local_frames.h"
#include "core/jdk/jni/symbols.h"
#include "core/jdk/jni/table.h"
#include "core/runtime/exceptions.h"
#include "core/runtime/lookup.h"

// Where one of the Java frame's slots goes.
typedef struct Move {
    uint16_t word;
    bool is_reference;
} Move;

typedef struct NativeBinding {
    void *_Atomic function; // NULL until it is found or registered.
    ffi_cif *general;       // NULL if `cpu_call` will do.
    Move moves[];
} NativeBinding;

// Every function starts with two arguments: the JNIEnv, and the receiver or class.
enum { FIXED_ARGUMENTS = 2, MAX_ARGUMENTS = UINT8_MAX + FIXED_ARGUMENTS };

static bool is_floating(BasicType type) {
    return type == TYPE_FLOAT || type == TYPE_DOUBLE;
}

static bool is_static(const Method *method) {
    return (method->access & ACC_STATIC) != 0;
}

// Returns false if there are too many arguments for `cpu_call`.
static bool plan_direct(const Method *method, Move *move) {
    uint16_t integer = FIXED_ARGUMENTS;
    uint16_t floating = CPU_FIRST_FLOAT;
    uint16_t stacked = CPU_FIRST_STACKED;
    each_parameter(parameter, method->descriptor) {
        BasicType type = descriptor_type(parameter);
        uint16_t *next = is_floating(type) ? &floating : &integer;
        if (*next == (is_floating(type) ? CPU_FIRST_STACKED : CPU_FIRST_FLOAT)) next = &stacked;
        *move++ = (Move){(*next)++, type == TYPE_REFERENCE};
    }
    return stacked <= CPU_CALL_WORDS;
}

// A slot holds a narrow integer extended to 32 bits, and any more bits do no harm.
static ffi_type *ffi_type_of(BasicType type) {
    return type == TYPE_FLOAT ? &ffi_type_float : type == TYPE_DOUBLE ? &ffi_type_double : &ffi_type_uint64;
}

static ffi_cif *plan_general(const Method *method, Move *move, Arena *arena) {
    ffi_type **types = ARENA_NEW(arena, ffi_type *, method->argument_count + FIXED_ARGUMENTS);
    uint16_t count = 0;
    while (count < FIXED_ARGUMENTS) types[count++] = &ffi_type_pointer;
    each_parameter(parameter, method->descriptor) {
        (move++)->word = count;
        types[count++] = ffi_type_of(descriptor_type(parameter));
    }
    ffi_cif *cif = ARENA_NEW(arena, ffi_cif, 1);
    CHECK(ffi_prep_cif(cif, FFI_DEFAULT_ABI, count, ffi_type_of(method->result), types) == FFI_OK);
    return cif;
}

static NativeBinding *binding_of(Method *method) {
    NativeBinding *binding = load_acquire(&method->native);
    if (binding != NULL) return binding;
    Arena *arena = &method->holder->owner->arena;
    NativeBinding *fresh =
        arena_allocate(arena, sizeof(NativeBinding) + method->argument_count * sizeof(Move));
    Move *move = fresh->moves;
    if (!is_static(method)) *move++ = (Move){FIXED_ARGUMENTS - 1, true};
    if (!plan_direct(method, move)) fresh->general = plan_general(method, move, arena);
    return atomic_compare_exchange_strong(&method->native, &binding, fresh) ? fresh : binding;
}

// Returns NULL if it throws.
COLD static void *bind_by_name(Thread *thread, Method *method) {
    void *function = native_symbol_find(thread, method);
    if (function != NULL) binding_of(method)->function = function;
    return function;
}

// A reference is passed as the address of its slot, which the collector keeps up to date.
ALWAYS_INLINE void move_arguments(Thread *thread, const Method *method, const NativeBinding *binding,
                                  Slot *args, CallWord *words) {
    words[0].integer = (uintptr_t)thread;
    // A receiver overwrites this.
    words[1].integer = (uintptr_t)method->holder->mirror;
    for (uint32_t i = 0; i < method->argument_count; i++) {
        Move move = binding->moves[i];
        words[move.word].integer = move.is_reference ? (uintptr_t)handle_of_slot(&args[i]) : args[i].bits;
    }
}

COLD static CallWord call_general(Thread *thread, const Method *method, void *function, Slot *args) {
    const NativeBinding *binding = method->native;
    CallWord words[MAX_ARGUMENTS];
    void *addresses[MAX_ARGUMENTS];
    for (uint32_t i = 0; i < binding->general->nargs; i++) addresses[i] = &words[i];
    move_arguments(thread, method, binding, args, words);
    CallWord result = {0};
    thread_leave_java(thread, THREAD_IN_NATIVE);
    ffi_call(binding->general, FFI_FN(function), &result, addresses);
    return result;
}

// C leaves the bits above a narrow result undefined.
ALWAYS_INLINE Slot slot_of_result(BasicType type, CallWord result) {
    if (type == TYPE_REFERENCE) return slot_of_ref(deref((Handle)result.integer));
    if (type == TYPE_INT) return slot_of_int((int32_t)result.integer);
    if (type == TYPE_VOID || type_is_wide(type)) return (Slot){.bits = result.integer};
    return slot_load(type, &(CallWord){result.integer});
}

Slot native_call(Thread *thread, Slot *args) {
    Method *method = frame_header(args)->method;
    const NativeBinding *binding = load_acquire(&method->native);
    void *function = binding == NULL ? NULL : load_acquire(&binding->function);
    if (unlikely(function == NULL)) {
        function = bind_by_name(thread, method);
        if (function == NULL) return NO_RESULT;
        binding = method->native;
    }

    NativeFrame frame = native_frame_begin(thread);
    CallWord result;
    if (likely(binding->general == NULL)) {
        CallWord words[CPU_CALL_WORDS] = {0};
        move_arguments(thread, method, binding, args, words);
        thread_leave_java(thread, THREAD_IN_NATIVE);
        result = cpu_call(function, words, is_floating(method->result));
    } else {
        result = call_general(thread, method, function, args);
    }
    thread_enter_java(thread);

    // A function that throws may return anything, even a reference that was never valid.
    Slot value = likely(thread->exception == 0) ? slot_of_result(method->result, result) : NO_RESULT;
    native_frame_end(thread, frame);
    return value;
}

static bool register_one(Thread *thread, const Class *class, const JNINativeMethod *native) {
    const Symbol *name = symbol_of(native->name);
    Method *method = lookup_in_classes(class, name, symbol_of(native->signature));
    if (method != NULL && (method->access & ACC_NATIVE) != 0) {
        binding_of(method)->function = native->fnPtr;
        return true;
    }
    // The descriptor of a method that was not found may be malformed, and so cannot be spelled as Java does.
    SCOPED_TEXT(subject);
    if (method != NULL) describe_method(&subject, class, name, method->descriptor);
    if (method == NULL) class_print_name(&subject, class);
    if (method == NULL) text_add(&subject, ".%s%s", native->name, native->signature);
    throw_new(thread, "java/lang/NoSuchMethodError", "Method %s %s", subject.items,
              method == NULL ? "not found" : "is not declared as native");
    return false;
}

static jint register_natives(JNIEnv *env, jclass mirror, const JNINativeMethod *natives, jint count) {
    ENTER_JNI(env);
    for (jint i = 0; i < count; i++) {
        if (!register_one(thread, class_of_jclass(mirror), &natives[i])) return JNI_ERR;
    }
    return JNI_OK;
}

static jint unregister_natives(JNIEnv *env, jclass mirror) {
    ENTER_VM(env);
    const Class *class = class_of_jclass(mirror);
    for (uint32_t i = 0; i < class->method_count; i++) {
        NativeBinding *binding = class->methods[i].native;
        if (binding != NULL) binding->function = NULL;
    }
    return JNI_OK;
}

void jni_add_binding(JniTable *table) {
    table->named.RegisterNatives = register_natives;
    table->named.UnregisterNatives = unregister_natives;
}

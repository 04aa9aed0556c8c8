// Method.invoke and Constructor.newInstance, where the class library leaves them to the VM.

#include "core/jdk/natives.h"
#include "core/jdk/reflection.h"
#include "core/runtime/exceptions.h"
#include "dispatch/dispatch.h"

#define BAD_ARGUMENT "java/lang/IllegalArgumentException"

static bool convert_argument(Thread *thread, Ref value, const Class *type, Slot *slot) {
    *slot = slot_of_ref(value);
    bool fits = class_is_primitive(type) ? value != 0 && widen(unbox(value, slot), type->primitive, slot)
                                         : value == 0 || class_is_subtype(class_of(value), type);
    if (fits) return true;
    throw_caused(thread, BAD_ARGUMENT, value == 0 ? NULL : "argument type mismatch");
    return false;
}

// It collects only if it fails.
static bool convert_arguments(Thread *thread, Ref types, Ref values, Slot *slots) {
    int32_t count = values == 0 ? 0 : array_length(values);
    if (count != array_length(types)) {
        throw_new(thread, BAD_ARGUMENT,
                  jdk_release >= 21 ? "wrong number of arguments: %d expected: %d"
                                    : "wrong number of arguments",
                  count, array_length(types));
        return false;
    }
    for (size_t i = 0; i < (size_t)count; i++) {
        if (!convert_argument(thread, element_get(values, i), class_of_mirror(element_get(types, i)),
                              &slots[i]))
            return false;
    }
    return true;
}

static void wrap_exception(Thread *thread) {
    if (thread->exception == 0) return;
    HANDLE_SCOPE(thread);
    Handle cause = exception_take(thread);
    Ref wrapper =
        construct(thread, "java/lang/reflect/InvocationTargetException", "(Ljava/lang/Throwable;)V", cause);
    if (wrapper != 0) thread->exception = wrapper;
}

static Method *select_target(Thread *thread, Method *method, Ref receiver) {
    if (receiver == 0) {
        throw_null_pointer(thread);
    } else if (!class_is_subtype(class_of(receiver), method->holder)) {
        throw_new(thread, BAD_ARGUMENT, "object is not an instance of declaring class");
    } else {
        Method *target = call_select(thread, class_of(receiver), method);
        wrap_exception(thread);
        return target;
    }
    return NULL;
}

// The arguments are the Method, the receiver, and an array.
BUILTIN(invoke) {
    Method *method = reflected_method(args[0].as_ref);
    bool has_receiver = (method->access & ACC_STATIC) == 0;
    if (!class_initialize(thread, method->holder)) return NO_RESULT;
    if (has_receiver) method = select_target(thread, method, args[1].as_ref);
    Slot arguments[UINT8_MAX];
    arguments[0] = args[1];
    if (method == NULL || !convert_arguments(thread, GET_REF(args[0].as_ref, "parameterTypes"),
                                             args[2].as_ref, arguments + has_receiver))
        return NO_RESULT;
    Slot result = dispatch_call(thread, method, arguments);
    wrap_exception(thread);
    return slot_of_ref(box(thread, method->result, result));
}

// The arguments are the Constructor and an array.
BUILTIN(new_instance) {
    HANDLE_SCOPE(thread);
    Method *constructor = reflected_method(args[0].as_ref);
    Handle object = handle_new(thread, reflect_new_object(thread, constructor->holder));
    Slot arguments[UINT8_MAX];
    arguments[0] = slot_of_ref(deref(object));
    if (object == NULL ||
        !convert_arguments(thread, GET_REF(args[0].as_ref, "parameterTypes"), args[1].as_ref, arguments + 1))
        return NO_RESULT;
    dispatch_call(thread, constructor, arguments);
    wrap_exception(thread);
    return slot_of_ref(*object);
}

Ref reflect_new_object(Thread *thread, Class *class) {
    if (likely((class->access & (ACC_ABSTRACT | ACC_INTERFACE)) == 0 && class != known.class))
        return object_new(thread, class);
    throw_about_class(thread,
                      class == known.class ? "java/lang/IllegalAccessException"
                                           : "java/lang/InstantiationException",
                      class);
    return 0;
}

const NativeClass invocation_natives[] = {
    NATIVES_OF("jdk/internal/reflect/NativeMethodAccessorImpl", {"invoke0", .builtin = invoke}),
    NATIVES_OF("jdk/internal/reflect/DirectMethodHandleAccessor$NativeAccessor",
               {"invoke0", .builtin = invoke}),
    NATIVES_OF("jdk/internal/reflect/NativeConstructorAccessorImpl",
               {"newInstance0", .builtin = new_instance}),
    NATIVES_OF("jdk/internal/reflect/DirectConstructorHandleAccessor$NativeAccessor",
               {"newInstance0", .builtin = new_instance}),
    {0},
};

// JNI's functions for calling methods and constructors. There are 93, for each result type, each kind of call
// and each of three ways to pass arguments, and all of them come down to `call`.

#include "core/jdk/jni/table.h"
#include "core/runtime/exceptions.h"
#include "dispatch/dispatch.h"

typedef enum Invocation { INVOKE_VIRTUAL, INVOKE_NONVIRTUAL, INVOKE_STATIC, INVOKE_NEW } Invocation;

// The arguments are in the list, or in the array if there is no list.
typedef struct Arguments {
    va_list *list;
    const jvalue *array;
} Arguments;

static void read_arguments(const Method *method, Arguments arguments, Slot *slots) {
    if (arguments.list != NULL) return call_read_arguments(method, arguments.list, slots);
    const jvalue *value = arguments.array;
    each_parameter(parameter, method->descriptor) {
        BasicType type = descriptor_type(parameter);
        *slots++ = type == TYPE_REFERENCE ? slot_of_ref(ref_of(value->l)) : slot_load(type, value);
        value++;
    }
}

static Ref allocate(Thread *thread, Class *class) {
    bool is_concrete = class->file != NULL && (class->access & (ACC_ABSTRACT | ACC_INTERFACE)) == 0;
    if (is_concrete && class != known.class) return object_new(thread, class);
    throw_about_class(
        thread, is_concrete ? "java/lang/IllegalAccessException" : "java/lang/InstantiationException", class);
    return 0;
}

static jobject alloc_object(JNIEnv *env, jclass mirror) {
    ENTER_JNI(env);
    return LOCAL(allocate(thread, class_of_jclass(mirror)));
}

// `target` is the receiver, or the class where there is none yet. Every member of a jvalue starts at its
// first byte, and both processors are little-endian, so the bits of a slot serve for any primitive result.
static jvalue call(JNIEnv *env, Invocation invocation, jobject target, jmethodID id, Arguments arguments) {
    ENTER_JNI(env);
    Method *method = (Method *)id;
    if (invocation == INVOKE_NEW) {
        target = (jobject)handle_new(thread, allocate(thread, class_of_jclass(target)));
    } else if (invocation != INVOKE_STATIC && jni_require(thread, target) && invocation == INVOKE_VIRTUAL) {
        method = call_select(thread, class_of(ref_of(target)), method);
    }
    if (thread->exception != 0) return (jvalue){.j = 0};

    Slot slots[UINT8_MAX];
    bool has_receiver = (method->access & ACC_STATIC) == 0;
    if (has_receiver) slots[0] = slot_of_ref(ref_of(target));
    read_arguments(method, arguments, slots + has_receiver);
    Slot result = dispatch_call(thread, method, slots);
    if (invocation == INVOKE_NEW) return (jvalue){.l = LOCAL(ref_of(target))};
    return method->result == TYPE_REFERENCE ? (jvalue){.l = LOCAL(result.as_ref)}
                                            : (jvalue){.j = result.as_long};
}

// Defines a function in its three forms. The last arguments are the parameters that come before the method.
#define DEFINE_FORMS(function, Type, invocation, ...)                                      \
    static Type function##A(JNIEnv *env, __VA_ARGS__, jmethodID id, const jvalue *array) { \
        jvalue result = call(env, invocation, target, id, (Arguments){.array = array});    \
        return RESULT_AS(Type, result);                                                    \
    }                                                                                      \
    static Type function##V(JNIEnv *env, __VA_ARGS__, jmethodID id, va_list list) {        \
        va_list copy;                                                                      \
        va_copy(copy, list);                                                               \
        jvalue result = call(env, invocation, target, id, (Arguments){.list = &copy});     \
        va_end(copy);                                                                      \
        return RESULT_AS(Type, result);                                                    \
    }                                                                                      \
    static Type function(JNIEnv *env, __VA_ARGS__, jmethodID id, ...) {                    \
        va_list list;                                                                      \
        va_start(list, id);                                                                \
        jvalue result = call(env, invocation, target, id, (Arguments){.list = &list});     \
        va_end(list);                                                                      \
        return RESULT_AS(Type, result);                                                    \
    }

// The member of a jvalue that has this type. For void it takes any, and casts it away.
// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a type.
#define RESULT_AS(Type, result)   \
    (Type) _Generic((Type *)NULL, \
        jobject *: (result).l,    \
        jfloat *: (result).f,     \
        jdouble *: (result).d,    \
        default: (result).j)
// NOLINTEND(bugprone-macro-parentheses)

#define DEFINE_CALLS(Name, Type, basic_type)                                            \
    DEFINE_FORMS(Call##Name##Method, Type, INVOKE_VIRTUAL, jobject target)              \
    DEFINE_FORMS(CallNonvirtual##Name##Method, Type, INVOKE_NONVIRTUAL, jobject target, \
                 __attribute__((unused)) jclass mirror)                                 \
    DEFINE_FORMS(CallStatic##Name##Method, Type, INVOKE_STATIC, jclass target)

#define EACH_RESULT(X) EACH_JNI_PRIMITIVE(X) X(Object, jobject, TYPE_REFERENCE) X(Void, void, TYPE_VOID)

EACH_RESULT(DEFINE_CALLS)
DEFINE_FORMS(NewObject, jobject, INVOKE_NEW, jclass target)

#define ADD_FORMS(function)                 \
    table->named.function = function;       \
    table->named.function##A = function##A; \
    table->named.function##V = function##V;
#define ADD_CALLS(Name, Type, basic_type) \
    ADD_FORMS(Call##Name##Method) ADD_FORMS(CallNonvirtual##Name##Method) ADD_FORMS(CallStatic##Name##Method)

void jni_add_calls(JniTable *table) {
    table->named.AllocObject = alloc_object;
    ADD_FORMS(NewObject)
    EACH_RESULT(ADD_CALLS)
}

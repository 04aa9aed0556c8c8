// Calls Java methods through each function that can: virtual, non-virtual and static, in all three forms.
#include "tests/programs/jni/native/natives.h"

#include <stdarg.h>
#include <string.h>

typedef struct {
    jobject receiver;
    jclass base;
    jmethodID instance;
    jmethodID fixed;
} Target;

static Target find_target(JNIEnv *env, jobject receiver, jclass base, const char *descriptor) {
    return (Target){receiver, base, JNI(GetMethodID, base, "instance", descriptor),
                    JNI(GetStaticMethodID, base, "fixed", descriptor)};
}

// Makes the three kinds of call in one form and hands each result to `use`. The arguments are evaluated
// anew for each call.
#define CALL_THREE(use, Name, form, ...)                                                          \
    use(JNI(Call##Name##Method##form, to.receiver, to.instance, __VA_ARGS__));                    \
    use(JNI(CallNonvirtual##Name##Method##form, to.receiver, to.base, to.instance, __VA_ARGS__)); \
    use(JNI(CallStatic##Name##Method##form, to.base, to.fixed, __VA_ARGS__))

// A call may consume its va_list, so each gets a copy.
#define DEFINE_CALLS(Name, type, use)                                  \
    static void call_##Name##_with_list(JNIEnv *env, Target to, ...) { \
        va_list lists[3];                                              \
        for (int i = 0; i < 3; i++) va_start(lists[i], to);            \
        int next = 0;                                                  \
        CALL_THREE(use, Name, V, lists[next++]);                       \
        for (int i = 0; i < 3; i++) va_end(lists[i]);                  \
    }                                                                  \
    static void call_##Name(JNIEnv *env, Target to, type value) {      \
        jvalue argument;                                               \
        memset(&argument, 0x55, sizeof argument);                      \
        memcpy(&argument, &value, sizeof(type));                       \
        SHOW(#Name);                                                   \
        CALL_THREE(use, Name, , value);                                \
        CALL_THREE(use, Name, A, &argument);                           \
        call_##Name##_with_list(env, to, value);                       \
    }

#define SHOW_NUMBER(result) SHOW("  %.17g", (double)(result))
#define SHOW_REFERENCE(result) show_object(env, "  result", result)
#define DEFINE_PRIMITIVE_CALLS(Name, type, descriptor, value) DEFINE_CALLS(Name, type, SHOW_NUMBER)

EACH_PRIMITIVE(DEFINE_PRIMITIVE_CALLS)
DEFINE_CALLS(Object, jobject, SHOW_REFERENCE)
DEFINE_CALLS(Void, jint, (void))

static jobject construct_with_list(JNIEnv *env, jclass class, jmethodID constructor, ...) {
    va_list list;
    va_start(list, constructor);
    jobject object = JNI(NewObjectV, class, constructor, list);
    va_end(list);
    return object;
}

static jobject construct(JNIEnv *env, jclass class, jstring text) {
    jmethodID constructor = JNI(GetMethodID, class, "<init>", "(BFJLjava/lang/Object;DCZ)V");
    jvalue arguments[] = {{.b = -1},   {.f = 2.5F},   {.j = 1LL << 40}, {.l = text},
                          {.d = -4.5}, {.c = 0xffff}, {.z = 1}};
    JNI(NewObjectA, class, constructor, arguments);
    JNI(NewObject, class, constructor, -2, 3.5F, (jlong)-5, NULL, 6.5, 'c', JNI_FALSE);
    JNI(CallNonvirtualVoidMethodA, JNI(AllocObject, class), class, constructor, arguments);
    return construct_with_list(env, class, constructor, 7, 8.5F, (jlong)9, text, 10.5, 'd', JNI_TRUE);
}

NATIVE(void, CallsIntoJava, callEverything, jclass base, jclass derived) {
    jstring text = JNI(NewStringUTF, "text");
    jobject receiver = construct(env, derived, text);
#define CALL(Name, type, descriptor, value) \
    call_##Name(env, find_target(env, receiver, base, "(" descriptor ")" descriptor), value);
    EACH_PRIMITIVE(CALL)
    CALL(Object, jobject, "Ljava/lang/Object;", text)
    call_Void(env, find_target(env, receiver, base, "()V"), 0);
    JNI(CallVoidMethod, receiver, JNI(GetMethodID, JNI(FindClass, "java/lang/Runnable"), "run", "()V"));
    SHOW("inherited: %ld",
         JNI(CallLongMethod, receiver, JNI(GetMethodID, derived, "instance", "(J)J"), (jlong)1));
}

NATIVE(jint, CallsIntoJava, descend, jint depth) {
    return JNI(CallStaticIntMethod, self, JNI(GetStaticMethodID, self, "descendInJava", "(I)I"), depth);
}

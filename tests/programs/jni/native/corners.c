// Uses JNI at the edges of what its specification says.
#include "tests/programs/jni/native/natives.h"

#include <string.h>

NATIVE(void, Corners, deleteReceiver) {
    JNI(DeleteLocalRef, self);
    collect(env);
}

NATIVE(jint, Corners, typeOfOwnClass) {
    return (jint)JNI(GetObjectRefType, self);
}

NATIVE(jclass, Corners, define, jstring name, jobject loader, jbyteArray file) {
    const char *text = name != NULL ? JNI(GetStringUTFChars, name, NULL) : NULL;
    jbyte *bytes = JNI(GetByteArrayElements, file, NULL);
    jclass class = JNI(DefineClass, text, loader, bytes, JNI(GetArrayLength, file));
    JNI(ReleaseByteArrayElements, file, bytes, JNI_ABORT);
    if (name != NULL) JNI(ReleaseStringUTFChars, name, text);
    return class;
}

NATIVE(void, Corners, findOddClasses) {
    static char too_long[70000];
    memset(too_long, 'a', sizeof too_long - 1);
    const char *names[] = {"",    "java.lang.String", "[",  "[V",    "I", "[Lno/Such;",
                           "[[I", "java/lang/",       "/a", too_long};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        SHOW("class %.20s: %d", names[i], JNI(FindClass, names[i]) != NULL);
        show_exception(env, "  threw");
    }
}

NATIVE(void, Corners, inspect, jclass class) {
    static const char *const methods[][2] = {{"hashCode", "()I"}, {"<init>", "()V"}, {"<clinit>", "()V"},
                                             {"helper", "()V"},   {"run", "()V"},    {"run", "("}};
    SHOW("has a superclass: %d", JNI(GetSuperclass, class) != NULL);
    for (size_t i = 0; i < sizeof methods / sizeof *methods; i++) {
        jmethodID instance_method = JNI(GetMethodID, class, methods[i][0], methods[i][1]);
        JNI(ExceptionClear);
        jmethodID static_method = JNI(GetStaticMethodID, class, methods[i][0], methods[i][1]);
        JNI(ExceptionClear);
        SHOW("%s%s: %d %d", methods[i][0], methods[i][1], instance_method != NULL, static_method != NULL);
    }
    JNI(GetStaticFieldID, class, "VALUE", "I");
    show_exception(env, "field");
    JNI(AllocObject, class);
    show_exception(env, "object");
}

NATIVE(void, Corners, throwNew, jclass class) {
    JNI(ThrowNew, class, "message");
}

NATIVE(void, Corners, callAbstract, jobject task) {
    jclass runnable = JNI(FindClass, "java/lang/Runnable");
    JNI(CallNonvirtualVoidMethod, task, runnable, JNI(GetMethodID, runnable, "run", "()V"));
}

NATIVE(jobject, Corners, newArray, jint length, jclass component, jobject initial) {
    return JNI(NewObjectArray, length, component, initial);
}

// Deletes references of two frames in a scattered order, and counts those that are wrong once the gaps are
// filled.
NATIVE(jint, Corners, refillGaps) {
    enum { COUNT = 500, STRIDE = 37 };
    jarray arrays[2 * COUNT];
    JNI(EnsureLocalCapacity, COUNT);
    for (jsize i = 0; i < 2 * COUNT; i++) {
        if (i == COUNT) JNI(PushLocalFrame, COUNT);
        arrays[i] = JNI(NewByteArray, i);
    }
    for (jsize i = 0; i < COUNT; i++) {
        jsize which = i * STRIDE % (2 * COUNT);
        JNI(DeleteLocalRef, arrays[which]);
        arrays[which] = NULL;
    }
    for (jsize i = 0; i < COUNT / 4; i++) JNI(NewByteArray, 0);
    JNI(PopLocalFrame, NULL);
    for (jsize i = 0; i < 2 * COUNT; i++) {
        if (i >= COUNT || arrays[i] == NULL) arrays[i] = JNI(NewByteArray, i);
    }
    collect(env);
    jint wrong = 0;
    for (jsize i = 0; i < 2 * COUNT; i++) wrong += JNI(GetArrayLength, arrays[i]) != i;
    return wrong;
}

static jweak watched;

NATIVE(void, Corners, watch, jobject object) {
    watched = JNI(NewWeakGlobalRef, object);
}

NATIVE(jobject, Corners, watched) {
    return JNI(NewLocalRef, watched);
}

NATIVE(jobject, Corners, newBuffer, jlong capacity) {
    static char memory[8];
    return JNI(NewDirectByteBuffer, memory, capacity);
}

NATIVE(void, Corners, askForRoom, jint capacity) {
    SHOW("room for %d: %d %d", capacity, JNI(EnsureLocalCapacity, capacity), JNI(PushLocalFrame, capacity));
}

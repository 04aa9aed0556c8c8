// Native methods with awkward names and signatures, and two that are bound by registration.
#include "tests/programs/jni/native/natives.h"

NATIVE(jdouble, Binding, many, jbyte b, jdouble d1, jchar c, jfloat f1, jshort s, jdouble d2, jboolean z,
       jfloat f2, jlong j1, jdouble d3, jstring text, jfloat f3, jint i, jdouble d4, jlong j2, jfloat f4,
       jbyte spilled_byte, jfloat spilled_float, jobject nothing, jdouble spilled_double, jchar spilled_char,
       jintArray array) {
    collect(env);
    SHOW("integers: %d %d %d %d %ld %d %ld %d %d", b, c, s, z, j1, i, j2, spilled_byte, spilled_char);
    SHOW("floating point: %g %g %g %g %g %g %g %g %g", d1, f1, d2, f2, d3, f3, d4, f4, spilled_float);
    SHOW("references: %d %d %d", JNI(GetStringLength, text), nothing == NULL, JNI(GetArrayLength, array));
    show_object(env, "receiver", JNI(GetObjectClass, self));
    return spilled_double;
}

#define ECHO(type, signature)                              \
    NATIVE(type, Binding, echo__##signature, type value) { \
        return value;                                      \
    }

ECHO(jboolean, Z)
ECHO(jbyte, B)
ECHO(jchar, C)
ECHO(jshort, S)
ECHO(jint, I)
ECHO(jlong, J)
ECHO(jfloat, F)
ECHO(jdouble, D)
ECHO(jobject, _3Ljava_lang_String_2)

NATIVE(jint, Binding, under_1score_00024_000e9) {
    return 1;
}

NATIVE(jboolean, Binding, holdsItsClass) {
    jclass thread = JNI(FindClass, "java/lang/Thread");
    jmethodID holds_lock = JNI(GetStaticMethodID, thread, "holdsLock", "(Ljava/lang/Object;)Z");
    return JNI(CallStaticBooleanMethod, thread, holds_lock, self);
}

NATIVE(jint, Binding, doubled, jint value) {
    return 2 * value;
}

NATIVE(jint, Binding, negated, jint value) {
    return -value;
}

NATIVE(void, Binding, register, jint version) {
    JNINativeMethod methods[] = {
        {"absent", "(I)I", (void *)Java_jni_Binding_doubled},
        {"registered", "(I)I", (void *)Java_jni_Binding_doubled},
        {"registered", "(I)I", (void *)Java_jni_Binding_negated},
    };
    jint status =
        version < 3 ? JNI(RegisterNatives, self, &methods[version], 1) : JNI(UnregisterNatives, self);
    show_exception(env, status == JNI_OK ? "accepted" : "refused");
}

// Uses JNI carelessly, as libraries do, and provokes its errors.
#include "tests/programs/jni/native/natives.h"

// Each reference is deleted while a newer one is alive.
NATIVE(jint, Leniency, walk, jobject list, jint steps) {
    jfieldID next = JNI(GetFieldID, self, "next", "Ljni/Leniency;");
    jint taken = 0;
    for (; taken < steps && list != NULL; taken++) {
        jobject rest = JNI(GetObjectField, list, next);
        JNI(DeleteLocalRef, list);
        list = rest;
    }
    return taken;
}

// Each reference is deleted from a frame above its own.
NATIVE(jint, Leniency, walkInFrames, jobject list, jint steps) {
    jfieldID next = JNI(GetFieldID, self, "next", "Ljni/Leniency;");
    jint taken = 0;
    for (; taken < steps && list != NULL; taken++) {
        JNI(PushLocalFrame, 2);
        JNI(DeleteLocalRef, JNI(NewLocalRef, list));
        jobject rest = JNI(GetObjectField, list, next);
        JNI(DeleteLocalRef, JNI(NewLocalRef, list));
        JNI(DeleteLocalRef, list);
        list = JNI(PopLocalFrame, rest);
    }
    return taken;
}

NATIVE(jint, Leniency, leaveFrames) {
    jstring text = JNI(NewStringUTF, "kept");
    JNI(PushLocalFrame, 1);
    JNI(DeleteLocalRef, JNI(FindClass, "Ljava/lang/String;"));
    JNI(DeleteLocalRef, self);
    collect(env);
    return JNI(GetStringLength, text);
}

NATIVE(void, Leniency, carryOn) {
    JNI(ThrowNew, JNI(FindClass, "java/lang/IllegalStateException"), NULL);
    jobject copy = JNI(NewLocalRef, self);
    SHOW("with an exception pending: %d %d", JNI(GetObjectClass, copy) != NULL, JNI(ExceptionCheck));
}

NATIVE(void, Leniency, provoke, jint which) {
    jint number;
    switch (which) {
    case 0: JNI(FindClass, "no/Such"); break;
    case 1: JNI(GetStaticMethodID, self, "walk", "(I)V"); break;
    case 2: JNI(GetMethodID, self, "leaveFrames", "()I"); break;
    case 3: JNI(GetFieldID, self, "absent", "I"); break;
    case 4: JNI(GetStaticFieldID, self, "next", "Ljni/Leniency;"); break;
    case 5: JNI(GetIntArrayRegion, JNI(NewIntArray, 2), 2, 1, &number); break;
    case 6: JNI(GetIntArrayRegion, JNI(NewIntArray, 2), 0, -1, &number); break;
    case 7:
        JNI(SetObjectArrayElement, JNI(NewObjectArray, 2, JNI(FindClass, "[Ljava/lang/Long;"), NULL), 1,
            self);
        break;
    case 8:
        JNI(RegisterNatives, self, &(JNINativeMethod){"main", "([Ljava/lang/String;)V", &number}, 1);
        break;
    case 9: JNI(RegisterNatives, self, &(JNINativeMethod){"absent", "([IJ)V", &number}, 1); break;
    case 10: JNI(AllocObject, JNI(FindClass, "[I")); break;
    default: JNI(CallIntMethod, NULL, JNI(GetMethodID, self, "hashCode", "()I")); break;
    }
}

// The build's jni.h may be too old to name these, so they are found by their places in the table.
NATIVE(jlong, Leniency, useNewerFunctions, jobject thread, jstring text) {
    void *const *table = (void *const *)*env;
    jint release = JNI(GetVersion) >> 16;
    if (release >= 21) SHOW("virtual: %d", ((jboolean(*)(JNIEnv *, jobject))table[234])(env, thread));
    return release >= 24 ? ((jlong(*)(JNIEnv *, jstring))table[235])(env, text)
                         : JNI(GetStringUTFLength, text);
}

NATIVE(jfloat, Leniency, spill, jint a, jlong b, jint c, jobject d, jbyte e, jfloat f, jshort g, jstring h,
       jchar i) {
    SHOW("arguments: %d %ld %d %d %d %d %d %d", a, b, c, d == NULL, e, g, JNI(GetStringLength, h), i);
    return f;
}

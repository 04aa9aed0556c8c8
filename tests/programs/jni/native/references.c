// Holds objects through each kind of reference while collections run.
#include "tests/programs/jni/native/natives.h"

enum { MANY = 2000 };

static jobject strong_global;
static jweak weak_global;

static void hold_many_locals(JNIEnv *env) {
    static jintArray arrays[MANY];
    SHOW("capacity: %d", JNI(EnsureLocalCapacity, MANY));
    for (jint i = 0; i < MANY; i++) {
        JNI(DeleteLocalRef, JNI(NewIntArray, 1));
        arrays[i] = JNI(NewIntArray, 1);
        JNI(SetIntArrayRegion, arrays[i], 0, 1, &i);
    }
    collect(env);
    int intact = 0;
    for (jint i = 0; i < MANY; i++) {
        jint value;
        JNI(GetIntArrayRegion, arrays[i], 0, 1, &value);
        intact += value == i;
    }
    SHOW("intact: %d", intact);
}

NATIVE(void, References, useLocals) {
    hold_many_locals(env);
    JNI(PushLocalFrame, 2);
    jweak popped = JNI(NewWeakGlobalRef, JNI(NewStringUTF, "popped"));
    jobject result = JNI(PopLocalFrame, JNI(NewStringUTF, "result"));
    jobject local = JNI(NewStringUTF, "deleted");
    jweak deleted = JNI(NewWeakGlobalRef, local);
    JNI(DeleteLocalRef, local);
    collect(env);
    show_object(env, "passed out of its frame", result);
    SHOW("let go: %d %d", JNI(IsSameObject, popped, NULL), JNI(IsSameObject, deleted, NULL));
    SHOW("same: %d %d", JNI(IsSameObject, result, JNI(NewLocalRef, result)), JNI(IsSameObject, result, self));
    SHOW("null stays null: %d %d %d", JNI(NewLocalRef, NULL) == NULL, JNI(NewGlobalRef, popped) == NULL,
         JNI(NewWeakGlobalRef, NULL) == NULL);
    JNI(DeleteWeakGlobalRef, popped);
    JNI(DeleteWeakGlobalRef, deleted);
}

NATIVE(void, References, hold, jobject strong, jobject weak) {
    strong_global = JNI(NewGlobalRef, strong);
    weak_global = JNI(NewWeakGlobalRef, weak);
    SHOW("types: %d %d %d %d", JNI(GetObjectRefType, NULL), JNI(GetObjectRefType, strong),
         JNI(GetObjectRefType, strong_global), JNI(GetObjectRefType, weak_global));
}

// A native method may return any kind of reference, not only a local one.
NATIVE(jobject, References, held, jboolean weak) {
    return weak ? weak_global : strong_global;
}

NATIVE(void, References, release) {
    JNI(DeleteGlobalRef, strong_global);
    JNI(DeleteWeakGlobalRef, weak_global);
}

// Writes references into old objects, and works on arrays in nested critical sections.
#include "tests/programs/jni/native/natives.h"

NATIVE(void, StoresAndCriticalSections, store, jobject in_field, jobject in_static, jobjectArray array,
       jobject in_array) {
    jclass class = JNI(GetObjectClass, self);
    JNI(SetObjectField, self, JNI(GetFieldID, class, "field", "Ljava/lang/Object;"), in_field);
    JNI(SetStaticObjectField, class, JNI(GetStaticFieldID, class, "global", "Ljava/lang/Object;"), in_static);
    JNI(SetObjectArrayElement, array, JNI(GetArrayLength, array) - 1, in_array);
}

NATIVE(void, StoresAndCriticalSections, addInCriticalSection, jintArray from, jintArray to) {
    jsize length = JNI(GetArrayLength, from);
    jint *source = JNI(GetPrimitiveArrayCritical, from, NULL);
    // The pause makes it likely that a collection is requested between the two sections.
    usleep(20);
    jint *target = JNI(GetPrimitiveArrayCritical, to, NULL);
    for (jsize i = 0; i < length; i++) target[i] += source[i];
    JNI(ReleasePrimitiveArrayCritical, to, target, 0);
    JNI(ReleasePrimitiveArrayCritical, from, source, JNI_ABORT);
}

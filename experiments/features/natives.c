// The native methods of cupper.features.Calls.

#include <jni.h>

#pragma clang diagnostic ignored "-Wunused-parameter" // JNI decides the parameters.
// NOLINTBEGIN(misc-unused-parameters)

#define NATIVE(result, name, ...)                                                 \
    JNIEXPORT result Java_cupper_features_Calls_##name(JNIEnv *env, __VA_ARGS__); \
    result Java_cupper_features_Calls_##name(JNIEnv *env, __VA_ARGS__)

NATIVE(jint, add, jclass class, jint a, jint b) {
    return a + b;
}

NATIVE(jdouble, mix, jclass class, jint a, jlong b, jdouble c, jobject d, jfloat e, jint f, jint g, jint h) {
    return (jdouble)(a + b + f + g + h + (d != NULL)) + c + e;
}

NATIVE(jint, readField, jobject self) {
    static jfieldID field;
    if (field == NULL) field = (*env)->GetFieldID(env, (*env)->GetObjectClass(env, self), "value", "I");
    return (*env)->GetIntField(env, self, field);
}

NATIVE(jint, callBack, jclass class, jint value) {
    static jmethodID method;
    if (method == NULL) method = (*env)->GetStaticMethodID(env, class, "twice", "(I)I");
    return (*env)->CallStaticIntMethod(env, class, method, value);
}

NATIVE(jint, sumArray, jclass class, jintArray array) {
    jint length = (*env)->GetArrayLength(env, array);
    jint *values = (*env)->GetPrimitiveArrayCritical(env, array, NULL);
    jint sum = 0;
    for (jint i = 0; i < length; i++) sum += values[i];
    (*env)->ReleasePrimitiveArrayCritical(env, array, values, JNI_ABORT);
    return sum;
}

NATIVE(jstring, copyString, jclass class, jstring text) {
    const char *bytes = (*env)->GetStringUTFChars(env, text, NULL);
    jstring copy = (*env)->NewStringUTF(env, bytes);
    (*env)->ReleaseStringUTFChars(env, text, bytes);
    return copy;
}
// NOLINTEND(misc-unused-parameters)

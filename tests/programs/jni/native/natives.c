// The library's entry point, and the calls back into Java that every native half needs.
#include "tests/programs/jni/native/natives.h"

JNIEXPORT jint JNI_OnLoad(JavaVM *vm, void *reserved) {
    (void)reserved;
    JNIEnv *env;
    if ((*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_10) != JNI_OK) return JNI_ERR;
    // This class is on the class path, so finding it proves that the search uses the library's loader.
    SHOW("JNI_OnLoad: %d", JNI(FindClass, "support/Report") != NULL);
    return JNI_VERSION_10;
}

void show_object(JNIEnv *env, const char *label, jobject object) {
    JNI(PushLocalFrame, 4);
    jclass report = JNI(FindClass, "support/Report");
    jmethodID show = JNI(GetStaticMethodID, report, "show", "(Ljava/lang/String;[Ljava/lang/Object;)V");
    jobjectArray values = JNI(NewObjectArray, 1, JNI(FindClass, "java/lang/Object"), object);
    JNI(CallStaticVoidMethod, report, show, JNI(NewStringUTF, label), values);
    JNI(PopLocalFrame, NULL);
}

void show_exception(JNIEnv *env, const char *label) {
    jthrowable thrown = JNI(ExceptionOccurred);
    JNI(ExceptionClear);
    show_object(env, label, thrown == NULL ? NULL : JNI(GetObjectClass, thrown));
}

void collect(JNIEnv *env) {
    jclass system = JNI(FindClass, "java/lang/System");
    JNI(CallStaticVoidMethod, system, JNI(GetStaticMethodID, system, "gc", "()V"));
    JNI(DeleteLocalRef, system);
}

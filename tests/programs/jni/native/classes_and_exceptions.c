// Looks classes and members up, with and without success, and handles the exceptions.
#include "tests/programs/jni/native/natives.h"

static void look_up_what_is_missing(JNIEnv *env, jclass class) {
    JNI(FindClass, "no/Such");
    show_exception(env, "missing class");
    JNI(FindClass, "java.lang.String");
    show_exception(env, "dots in the name");
    JNI(GetMethodID, class, "absent", "()V");
    show_exception(env, "missing method");
    JNI(GetMethodID, class, "fail", "()I");
    show_exception(env, "the method is static");
    JNI(GetStaticFieldID, class, "count", "J");
    show_exception(env, "the field has another type");
    JNI(GetFieldID, class, "count", "I");
    show_exception(env, "the field is static");
    JNI(AllocObject, JNI(FindClass, "java/lang/Number"));
    show_exception(env, "abstract");
}

NATIVE(void, ClassesAndExceptions, inspectClasses, jclass lazy) {
    SHOW("version: %x", JNI(GetVersion));
    jclass object = JNI(FindClass, "java/lang/Object");
    jclass list = JNI(FindClass, "java/util/List");
    jclass rows = JNI(FindClass, "[[Ljava/lang/String;");
    show_object(env, "parent of Object", JNI(GetSuperclass, object));
    show_object(env, "parent of an interface", JNI(GetSuperclass, list));
    show_object(env, "parent of an array", JNI(GetSuperclass, rows));
    show_object(env, "module", JNI(GetModule, rows));
    SHOW("assignable: %d %d", JNI(IsAssignableFrom, list, object), JNI(IsAssignableFrom, object, list));
    SHOW("instance: %d %d %d", JNI(IsInstanceOf, list, object), JNI(IsInstanceOf, list, list),
         JNI(IsInstanceOf, NULL, list));
    SHOW("a field's ID: %d", JNI(GetStaticFieldID, lazy, "value", "I") != NULL);
    look_up_what_is_missing(env, self);
}

NATIVE(jclass, ClassesAndExceptions, define, jobject loader, jbyteArray array, jint length) {
    jbyte *bytes = JNI(GetByteArrayElements, array, NULL);
    jclass class = JNI(DefineClass, "p/Defined", loader, bytes, length);
    JNI(ReleaseByteArrayElements, array, bytes, JNI_ABORT);
    return class;
}

NATIVE(void, ClassesAndExceptions, reflect, jobject method, jobject field) {
    jmethodID method_id = JNI(FromReflectedMethod, method);
    jfieldID field_id = JNI(FromReflectedField, field);
    SHOW("from reflection: %d %d", method_id == JNI(GetStaticMethodID, self, "fail", "()I"),
         JNI(GetStaticIntField, self, field_id));
    show_object(env, "method", JNI(ToReflectedMethod, self, method_id, JNI_TRUE));
    show_object(env, "field", JNI(ToReflectedField, self, field_id, JNI_TRUE));
    jmethodID constructor = JNI(GetMethodID, self, "<init>", "()V");
    show_object(env, "constructor", JNI(ToReflectedMethod, self, constructor, JNI_FALSE));
}

NATIVE(void, ClassesAndExceptions, catchFromJava) {
    jmethodID fail = JNI(GetStaticMethodID, self, "fail", "()I");
    JNI(CallStaticIntMethod, self, fail);
    SHOW("pending: %d", JNI(ExceptionCheck));
    show_exception(env, "caught");
    JNI(CallStaticIntMethod, self, fail);
    JNI(ExceptionDescribe);
    SHOW("pending once described: %d", JNI(ExceptionCheck));
}

NATIVE(jlong, ClassesAndExceptions, raise, jthrowable thrown) {
    if (thrown != NULL) return JNI(Throw, thrown);
    return JNI(ThrowNew, JNI(FindClass, "java/lang/ArithmeticException"), "from C");
}

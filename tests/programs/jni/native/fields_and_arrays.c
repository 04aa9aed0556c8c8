// Reads and writes fields and arrays of each type.
#include "tests/programs/jni/native/natives.h"

#include <stdint.h>

#define EXCHANGE(Name, type, descriptor, value)                        \
    own = JNI(GetFieldID, class, "own" #Name, descriptor);             \
    global = JNI(GetStaticFieldID, class, "static" #Name, descriptor); \
    SHOW(#Name ": %g %g", (double)JNI(Get##Name##Field, holder, own),  \
         (double)JNI(GetStatic##Name##Field, class, global));          \
    JNI(Set##Name##Field, holder, own, value);                         \
    JNI(SetStatic##Name##Field, class, global, value);

NATIVE(void, FieldsAndArrays, exchangeFields, jobject holder) {
    jclass class = JNI(GetObjectClass, holder);
    jfieldID own;
    jfieldID global;
    EACH_PRIMITIVE(EXCHANGE)
    own = JNI(GetFieldID, class, "ownObject", "Ljava/lang/Object;");
    global = JNI(GetStaticFieldID, class, "staticObject", "Ljava/lang/Object;");
    jobject saved = JNI(GetObjectField, holder, own);
    JNI(SetObjectField, holder, own, JNI(GetStaticObjectField, class, global));
    JNI(SetStaticObjectField, class, global, saved);
}

// A VM may hand out the elements themselves or a copy, so nothing printed depends on which it was.
#define DEFINE_ARRAY_USE(Name, type, descriptor, value)                                                  \
    static void use_##Name##_array(JNIEnv *env) {                                                        \
        type##Array array = JNI(New##Name##Array, 5);                                                    \
        type buffer[2] = {value, 1};                                                                     \
        JNI(Set##Name##ArrayRegion, array, 3, 2, buffer);                                                \
        __auto_type elements = JNI(Get##Name##ArrayElements, array, NULL);                               \
        collect(env);                                                                                    \
        elements[0] = elements[3];                                                                       \
        JNI(Release##Name##ArrayElements, array, elements, JNI_COMMIT);                                  \
        show_object(env, #Name " committed", array);                                                     \
        elements[1] = elements[4];                                                                       \
        JNI(Release##Name##ArrayElements, array, elements, 0);                                           \
        JNI(Release##Name##ArrayElements, array, JNI(Get##Name##ArrayElements, array, NULL), JNI_ABORT); \
        JNI(Get##Name##ArrayRegion, array, 1, 2, buffer);                                                \
        SHOW("  released: %g %g", (double)buffer[0], (double)buffer[1]);                                 \
        JNI(Get##Name##ArrayRegion, array, 4, 2, buffer);                                                \
        show_exception(env, "  past the end");                                                           \
        JNI(Set##Name##ArrayRegion, array, 1, INT32_MAX, buffer);                                        \
        show_exception(env, "  overflowing");                                                            \
    }

EACH_PRIMITIVE(DEFINE_ARRAY_USE)

static void use_reference_array(JNIEnv *env) {
    jclass string = JNI(FindClass, "java/lang/String");
    jobjectArray array = JNI(NewObjectArray, 3, string, JNI(NewStringUTF, "initial"));
    JNI(SetObjectArrayElement, array, 0, NULL);
    JNI(SetObjectArrayElement, array, 1, string);
    show_exception(env, "wrong element");
    JNI(GetObjectArrayElement, array, -1);
    show_exception(env, "negative index");
    show_object(env, "references", array);
    show_object(env, "last", JNI(GetObjectArrayElement, array, JNI(GetArrayLength, array) - 1));
}

NATIVE(void, FieldsAndArrays, useArrays) {
#define USE(Name, type, descriptor, value) use_##Name##_array(env);
    EACH_PRIMITIVE(USE)
    use_reference_array(env);
    JNI(NewIntArray, -1);
    show_exception(env, "negative length");
    JNI(NewLongArray, INT32_MAX / 2);
    show_exception(env, "huge");
}

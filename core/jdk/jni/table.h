// The JNI function table, and what the files that fill it share.
//
// A JNIEnv is a Thread, a jobject is a Handle, a jmethodID is a Method and a jfieldID is a Field. As the
// specification allows, nothing checks that an argument is of the right class.
#pragma once

#include "core/jdk/entry.h"
#include "gc/roots.h"

// The table has grown at its end since JDK 17, whose jni.h the build may be using.
enum { JNI_IS_VIRTUAL_THREAD = 234, JNI_GET_STRING_UTF_LENGTH_AS_LONG, JNI_TABLE_LENGTH };

typedef union JniTable {
    struct JNINativeInterface_ named;
    void *numbered[JNI_TABLE_LENGTH];
} JniTable;

// Fills the table, and returns it.
const JniTable *jni_table_create(void);

// Whether the host JDK has this version of JNI.
bool jni_version_is_supported(jint version);

// Each of these enters the functions of one file.
void jni_add_arrays(JniTable *table);
void jni_add_binding(JniTable *table);
void jni_add_buffers(JniTable *table);
void jni_add_calls(JniTable *table);
void jni_add_classes(JniTable *table);
void jni_add_exceptions(JniTable *table);
void jni_add_fields(JniTable *table);
void jni_add_invocation(JniTable *table);
void jni_add_objects(JniTable *table);
void jni_add_references(JniTable *table);
void jni_add_strings(JniTable *table);

// Each row has a primitive type's part of a function's name, its C type and its BasicType.
#define EACH_JNI_PRIMITIVE(X)          \
    X(Boolean, jboolean, TYPE_BOOLEAN) \
    X(Byte, jbyte, TYPE_BYTE)          \
    X(Char, jchar, TYPE_CHAR)          \
    X(Short, jshort, TYPE_SHORT)       \
    X(Int, jint, TYPE_INT)             \
    X(Long, jlong, TYPE_LONG)          \
    X(Float, jfloat, TYPE_FLOAT)       \
    X(Double, jdouble, TYPE_DOUBLE)

typedef struct SetAside {
    Thread *thread;
    Handle exception;
} SetAside;

ALWAYS_INLINE SetAside set_aside_begin(Thread *thread) {
    if (likely(thread->exception == 0)) return (SetAside){thread, NULL};
    Handle exception = global_handle_new(HANDLE_STRONG, thread->exception);
    thread->exception = 0;
    return (SetAside){thread, exception};
}

ALWAYS_INLINE void set_aside_end(const SetAside *aside) {
    if (likely(aside->exception == NULL)) return;
    if (aside->thread->exception == 0) aside->thread->exception = *aside->exception;
    global_handle_free(aside->exception);
}

// ENTER_VM for a function that may throw or that returns a reference. The specification forbids calling most
// of them while an exception is pending, but libraries do, and HotSpot lets them. So that exception is set
// aside until the end of the block, and comes back unless there is a newer one.
#define ENTER_JNI(env) \
    ENTER_VM(env);     \
    __attribute__((cleanup(set_aside_end), unused)) const SetAside set_aside = set_aside_begin(thread)

// Throws NullPointerException and returns false if the reference is null.
ALWAYS_INLINE bool jni_require(Thread *thread, jobject object) {
    if (likely(ref_of(object) != 0)) return true;
    throw_null_pointer(thread);
    return false;
}

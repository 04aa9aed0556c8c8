// JNI's functions for direct buffers, which let Java code and native code share memory outside the heap.

#include "core/jdk/jni/table.h"

static jobject new_buffer(JNIEnv *env, void *address, jlong capacity) {
    ENTER_JNI(env);
    static const char name[] = "java/nio/DirectByteBuffer";
    if (jdk_release >= 21) return LOCAL(construct(thread, name, "(JJ)V", address, capacity));
    return LOCAL(construct(thread, name, "(JI)V", address, (jint)capacity));
}

static bool is_direct(Thread *thread, jobject buffer) {
    static Class *_Atomic direct;
    if (direct == NULL) direct = library_load(thread, "sun/nio/ch/DirectBuffer");
    return direct != NULL && ref_of(buffer) != 0 && class_is_subtype(class_of(ref_of(buffer)), direct);
}

static void *get_address(JNIEnv *env, jobject buffer) {
    ENTER_JNI(env);
    return is_direct(thread, buffer) ? FIELD(void *, ref_of(buffer), "address") : NULL;
}

static jlong get_capacity(JNIEnv *env, jobject buffer) {
    ENTER_JNI(env);
    return is_direct(thread, buffer) ? FIELD(int32_t, ref_of(buffer), "capacity") : -1;
}

void jni_add_buffers(JniTable *table) {
    table->named.NewDirectByteBuffer = new_buffer;
    table->named.GetDirectBufferAddress = get_address;
    table->named.GetDirectBufferCapacity = get_capacity;
}

// JNI's functions that apply to any object: its class and its monitor.

#include "core/jdk/jni/table.h"
#include "threads/monitor.h"

static jclass get_object_class(JNIEnv *env, jobject object) {
    ENTER_JNI(env);
    return jni_require(thread, object) ? LOCAL(*class_of(ref_of(object))->mirror) : NULL;
}

static jboolean is_instance_of(JNIEnv *env, jobject object, jclass mirror) {
    ENTER_VM(env);
    return ref_of(object) == 0 || class_is_subtype(class_of(ref_of(object)), class_of_jclass(mirror));
}

static jboolean is_virtual_thread(JNIEnv *env, jobject object) {
    ENTER_VM(env);
    return ref_of(object) != 0 && library_extends(class_of(ref_of(object)), "java/lang/BaseVirtualThread");
}

static jint enter_monitor(JNIEnv *env, jobject object) {
    ENTER_JNI(env);
    if (!jni_require(thread, object)) return JNI_ERR;
    monitor_enter(thread, ref_of(object), NULL);
    return JNI_OK;
}

static jint exit_monitor(JNIEnv *env, jobject object) {
    ENTER_JNI(env);
    if (!jni_require(thread, object)) return JNI_ERR;
    if (monitor_exit(thread, ref_of(object))) return JNI_OK;
    throw_new(thread, "java/lang/IllegalMonitorStateException", "current thread is not owner");
    return JNI_ERR;
}

void jni_add_objects(JniTable *table) {
    table->named.GetObjectClass = get_object_class;
    table->named.IsInstanceOf = is_instance_of;
    table->numbered[JNI_IS_VIRTUAL_THREAD] = is_virtual_thread;
    table->named.MonitorEnter = enter_monitor;
    table->named.MonitorExit = exit_monitor;
}

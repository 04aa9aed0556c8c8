// JNI's local, global and weak references.
//
// Local references are the thread's handles, and a JNI frame is those from `handles_floor` up. The references
// that a native method is given are no handles of its own: they point at the slots of its Java frame, and at
// the root of its class's mirror.

#include "core/jdk/jni/local_frames.h"
#include "core/jdk/jni/table.h"

static jobject new_local(JNIEnv *env, jobject object) {
    ENTER_JNI(env);
    return LOCAL(ref_of(object));
}

// A gap may be in an outer frame, and must then stay behind when the inner frames end and drop theirs. That
// is why the gaps are ordered.
static void note_gap(Thread *thread, Handle gap) {
    vector_push(&thread->deleted_handles, gap);
    Handle *gaps = thread->deleted_handles.items;
    size_t at = thread->deleted_handles.count - 1;
    for (; at > 0 && gaps[(at - 1) / 2] < gap; at = (at - 1) / 2) gaps[at] = gaps[(at - 1) / 2];
    gaps[at] = gap;
}

Handle pop_deleted_handle(Thread *thread) {
    Handle *gaps = thread->deleted_handles.items;
    Handle highest = gaps[0];
    Handle last = vector_pop(&thread->deleted_handles);
    size_t count = thread->deleted_handles.count;
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        if (child + 1 < count && gaps[child + 1] > gaps[child]) child++;
        if (gaps[child] < last) break;
        gaps[at] = gaps[child];
    }
    gaps[at] = last;
    return highest;
}

static void delete_local(JNIEnv *env, jobject object) {
    ENTER_VM(env);
    Handle handle = handle_of(object);
    // A thread's handles lie just above its Java stack. A reference outside both is not its to clear.
    if (handle < (Ref *)thread->stack || handle >= thread->handles_top || *handle == 0) return;
    *handle = 0;
    if (handle >= thread->handles) note_gap(thread, handle);
}

static jint ensure_local_capacity(JNIEnv *env, jint capacity) {
    const Thread *thread = thread_of_env(env);
    return capacity >= 0 && capacity <= thread->handles_limit - thread->handles_top ? JNI_OK : JNI_ERR;
}

static jint push_local_frame(JNIEnv *env, jint capacity) {
    if (ensure_local_capacity(env, capacity) != JNI_OK) return JNI_ERR;
    // The collector reads none of this, so the thread can stay in native code.
    Thread *thread = thread_of_env(env);
    vector_push(&thread->local_frames, (LocalFrame){thread->handles_floor, thread->fp});
    thread->handles_floor = thread->handles_top;
    return JNI_OK;
}

static jobject pop_local_frame(JNIEnv *env, jobject result) {
    ENTER_JNI(env);
    size_t count = thread->local_frames.count;
    if (count == 0 || thread->local_frames.items[count - 1].fp != thread->fp) return result;
    Ref kept = ref_of(result);
    local_frame_end(thread, vector_pop(&thread->local_frames).outer_floor);
    vm_entry.top = thread->handles_top;
    return LOCAL(kept);
}

static jobject new_global_of(Strength strength, JNIEnv *env, jobject object) {
    ENTER_VM(env);
    return ref_of(object) == 0 ? NULL : (jobject)global_handle_new(strength, ref_of(object));
}

static jobject new_global(JNIEnv *env, jobject object) {
    return new_global_of(HANDLE_STRONG, env, object);
}

static jweak new_weak(JNIEnv *env, jobject object) {
    return new_global_of(HANDLE_WEAK, env, object);
}

static jobjectRefType reference_type(JNIEnv *env, jobject object) {
    (void)env;
    if (object == NULL) return JNIInvalidRefType;
    if (global_handle_is(HANDLE_STRONG, handle_of(object))) return JNIGlobalRefType;
    return global_handle_is(HANDLE_WEAK, handle_of(object)) ? JNIWeakGlobalRefType : JNILocalRefType;
}

static void delete_global(JNIEnv *env, jobject object) {
    ENTER_VM(env);
    jobjectRefType type = reference_type(env, object);
    if (type == JNIGlobalRefType || type == JNIWeakGlobalRefType) global_handle_free(handle_of(object));
}

static jboolean is_same_object(JNIEnv *env, jobject first, jobject second) {
    ENTER_VM(env);
    return ref_of(first) == ref_of(second);
}

void jni_add_references(JniTable *table) {
    table->named.NewLocalRef = new_local;
    table->named.DeleteLocalRef = delete_local;
    table->named.EnsureLocalCapacity = ensure_local_capacity;
    table->named.PushLocalFrame = push_local_frame;
    table->named.PopLocalFrame = pop_local_frame;
    table->named.NewGlobalRef = new_global;
    table->named.DeleteGlobalRef = delete_global;
    table->named.NewWeakGlobalRef = new_weak;
    table->named.DeleteWeakGlobalRef = delete_global;
    table->named.GetObjectRefType = reference_type;
    table->named.IsSameObject = is_same_object;
}

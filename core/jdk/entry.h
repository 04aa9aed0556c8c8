// The way from native code into the VM, which every JNI and JVM_* function takes.
#pragma once

#include <jni.h>

#include "core/runtime/library.h"
#include "threads/safepoint.h"

// Starts the definition of a function that the JDK's libraries find by name, and gives it a prototype.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a declaration.
#define EXPORTED(signature)                           \
    __attribute__((visibility("default"))) signature; \
    signature
// NOLINTEND(bugprone-macro-parentheses)

ALWAYS_INLINE Thread *thread_of_env(JNIEnv *env) {
    return (Thread *)env;
}

ALWAYS_INLINE Handle handle_of(jobject object) {
    return (Handle)object;
}

// The handle may be a weak one.
ALWAYS_INLINE Ref ref_of(jobject object) {
    return heap_keep_alive(deref(handle_of(object)));
}

ALWAYS_INLINE Class *class_of_jclass(jclass mirror) {
    return class_of_mirror(ref_of(mirror));
}

ALWAYS_INLINE HandleScope entry_begin(Thread *thread) {
    thread_enter_java(thread);
    return (HandleScope){thread, thread->handles_top};
}

ALWAYS_INLINE void entry_end(const HandleScope *entry) {
    handle_scope_end(entry);
    thread_leave_java(entry->thread, THREAD_IN_NATIVE);
}

Handle pop_deleted_handle(Thread *thread);

// The highest gap that DeleteLocalRef left in the newest JNI frame, which the caller now owns; or NULL.
ALWAYS_INLINE Handle take_deleted_handle(Thread *thread) {
    if (likely(thread->deleted_handles.count == 0)) return NULL;
    return thread->deleted_handles.items[0] < thread->handles_floor ? NULL : pop_deleted_handle(thread);
}

// A handle in the newest JNI frame. Gaps are filled first, so that a native loop which deletes each
// reference it makes needs no more room as it goes on.
ALWAYS_INLINE Handle local_new(Thread *thread, Ref ref) {
    Handle gap = ref == 0 ? NULL : take_deleted_handle(thread);
    if (gap == NULL) return handle_new(thread, ref);
    *gap = ref;
    return gap;
}

// Frees the entry's own handles, and makes one that outlasts it.
ALWAYS_INLINE jobject entry_result(HandleScope *entry, Ref ref) {
    handle_scope_end(entry);
    Handle result = entry->thread->exception != 0 ? NULL : local_new(entry->thread, ref);
    entry->top = entry->thread->handles_top;
    return (jobject)result;
}

// Declares `thread`, and has it in Java until the end of the block, where the handles it made are freed.
#define ENTER_VM(env)                    \
    Thread *thread = thread_of_env(env); \
    __attribute__((cleanup(entry_end), unused)) HandleScope vm_entry = entry_begin(thread)

// The local reference for such a block to return: null if an exception is pending.
#define LOCAL(ref) entry_result(&vm_entry, ref)

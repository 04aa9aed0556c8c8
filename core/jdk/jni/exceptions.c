// JNI's functions for throwing and catching. An exception stays pending until the native method returns.

#include "core/runtime/exceptions.h"

#include <stdio.h>

#include "core/jdk/jni/table.h"
#include "core/runtime/backtrace.h"
#include "core/runtime/strings.h"

static jint throw_object(JNIEnv *env, jthrowable thrown) {
    ENTER_VM(env);
    thread->exception = ref_of(thrown);
    return JNI_OK;
}

static jint throw_with_message(JNIEnv *env, jclass mirror, const char *message) {
    ENTER_VM(env);
    throw_of_class(thread, class_of_jclass(mirror), message);
    return JNI_OK;
}

static jthrowable exception_occurred(JNIEnv *env) {
    ENTER_JNI(env);
    return LOCAL(deref(set_aside.exception));
}

// A collection may move the exception meanwhile, but cannot make it null, so this needs no change of state.
static jboolean exception_check(JNIEnv *env) {
    return __atomic_load_n(&thread_of_env(env)->exception, __ATOMIC_RELAXED) != 0;
}

static void exception_clear(JNIEnv *env) {
    ENTER_VM(env);
    thread->exception = 0;
}

static void exception_describe(JNIEnv *env) {
    ENTER_VM(env);
    Handle exception = exception_take(thread);
    if (exception == NULL) return;
    SCOPED_TEXT(name);
    if (thread->object != 0) string_print(&name, GET_REF(thread->object, "name"));
    fprintf(stderr, "Exception in thread \"%s\" ", text_string(&name));
    call_virtual(thread, exception, "printStackTrace", "()V");
    thread->exception = 0;
}

static void fatal_error(JNIEnv *env, const char *message) {
    ENTER_VM(env);
    SCOPED_TEXT(stack);
    for (FrameCursor frame = frames_of(thread); frames_next(&frame);)
        trace_print_frame(&stack, frame.method, frame_bci(&frame));
    printf("FATAL ERROR in native method: %s\n%s", message, text_string(&stack));
    fflush(stdout);
    abort();
}

void jni_add_exceptions(JniTable *table) {
    table->named.Throw = throw_object;
    table->named.ThrowNew = throw_with_message;
    table->named.ExceptionOccurred = exception_occurred;
    table->named.ExceptionCheck = exception_check;
    table->named.ExceptionClear = exception_clear;
    table->named.ExceptionDescribe = exception_describe;
    table->named.FatalError = fatal_error;
}

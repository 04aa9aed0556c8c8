// Natives that look at the calling thread's stack: stack traces and caller checks.

#include "core/base/options.h"
#include "core/classfile/null_message.h"
#include "core/jdk/entry.h"
#include "core/jdk/natives.h"
#include "core/runtime/backtrace.h"
#include "core/runtime/strings.h"

bool method_is_plumbing(const Method *method) {
    const Class *holder = method->holder;
    if ((method->marks & MARK_LAMBDA_FORM) != 0) return true;
    if (holder->name == SYMBOL("java/lang/reflect/Method")) return method->name == SYMBOL("invoke");
    for (; holder != NULL; holder = holder->super) {
        if (holder->name == SYMBOL("jdk/internal/reflect/MethodAccessorImpl"))
            return holder->loader == boot_loader;
    }
    return false;
}

// The newest two frames are this native's and the caller-sensitive method's.
BUILTIN(get_caller_class) {
    uint32_t depth = 0;
    for (FrameCursor frame = frames_of(thread); frames_next(&frame); depth++) {
        if (depth >= 2 && !method_is_plumbing(frame.method))
            return slot_of_ref(*frame.method->holder->mirror);
    }
    return NO_RESULT;
}

BUILTIN(fill_in_stack_trace) {
    backtrace_fill(thread, &args[0].as_ref);
    return args[0];
}

// On JDK 17 the third argument is the Throwable, and later it is its backtrace.
EXPORTED(void JVM_InitStackTraceElementArray(JNIEnv *env, jobjectArray elements, jobject source)) {
    ENTER_VM(env);
    Handle backtrace =
        jdk_release >= 21 ? handle_of(source) : handle_new(thread, GET_REF(ref_of(source), "backtrace"));
    for (size_t i = 0; i < (size_t)array_length(ref_of(elements)) && thread->exception == 0; i++) {
        HANDLE_SCOPE(thread);
        trace_element_fill(thread, handle_new(thread, element_get(ref_of(elements), i)),
                           backtrace_frame(deref(backtrace), i));
    }
}

EXPORTED(jstring JVM_GetExtendedNPEMessage(JNIEnv *env, jthrowable throwable)) {
    ENTER_VM(env);
    Ref backtrace = GET_REF(ref_of(throwable), "backtrace");
    if (options.plain_null_messages || backtrace == 0 || FIELD(int32_t, ref_of(throwable), "depth") == 0)
        return NULL;
    TraceFrame top = backtrace_frame(backtrace, 0);
    SCOPED_TEXT(message);
    bool has_code = !top.below_hidden && top.method->info != NULL && top.method->info->code != NULL;
    if (!has_code || !null_message(&message, top.method->holder->file, top.method->info, top.bci))
        return NULL;
    return LOCAL(string_from_utf8(thread, text_string(&message)));
}

EXPORTED(jobject JVM_LatestUserDefinedLoader(JNIEnv *env)) {
    ENTER_VM(env);
    for (FrameCursor frame = frames_of(thread); frames_next(&frame);) {
        const Class *class = frame.method->holder;
        if (!class->loader->privileged && !class->trusted_accessor) return LOCAL(*class->loader->object);
    }
    return NULL;
}

// The first argument of the newest `runWith`. The library asks only after a stack overflow lost its copy.
EXPORTED(jobject JVM_FindScopedValueBindings(JNIEnv *env)) {
    ENTER_VM(env);
    for (FrameCursor frame = frames_of(thread); frames_next(&frame);) {
        const Symbol *class = frame.method->holder->name;
        bool binds = class == SYMBOL("java/lang/Thread") || class == SYMBOL("java/lang/ScopedValue$Carrier");
        if (binds && frame.method->name == SYMBOL("runWith") && frame.fp[1].as_ref != 0)
            return LOCAL(frame.fp[1].as_ref);
    }
    return NULL;
}

const NativeClass caller_natives[] = {
    NATIVES_OF("java/lang/Thread", {"runWith", .shortcut = SHORTCUT_REFUSE}),
    NATIVES_OF("java/lang/ScopedValue$Carrier", {"runWith", .shortcut = SHORTCUT_REFUSE}),
    NATIVES_OF("jdk/internal/reflect/Reflection",
               {"getCallerClass", .builtin = get_caller_class, .shortcut = SHORTCUT_CALLER}),
    NATIVES_OF("java/lang/Throwable", {"fillInStackTrace", .builtin = fill_in_stack_trace,
                                       .descriptor = "(I)Ljava/lang/Throwable;"}),
    {0},
};

// Natives that look at the calling thread's stack: stack traces, caller checks and access control.

#include "core/base/options.h"
#include "core/classfile/null_message.h"
#include "core/jdk/entry.h"
#include "core/jdk/natives.h"
#include "core/jdk/reflection.h"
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

Class *caller_class(const Thread *thread, uint32_t depth) {
    for (FrameCursor frame = frames_of(thread); frames_next(&frame);) {
        if (depth > 0) {
            depth--;
        } else if (!method_is_plumbing(frame.method)) {
            return frame.method->holder;
        }
    }
    return NULL;
}

// The newest two frames are this native's and the caller-sensitive method's.
BUILTIN(get_caller_class) {
    const Class *caller = caller_class(thread, 2);
    return slot_of_ref(caller == NULL ? 0 : *caller->mirror);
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

// The security manager, which JDK 25 no longer has.

EXPORTED(jobjectArray JVM_GetClassContext(JNIEnv *env)) {
    ENTER_VM(env);
    Handle first = thread->handles_top;
    for (FrameCursor frame = frames_of(thread); frames_next(&frame);) {
        if (!method_is_plumbing(frame.method) && (frame.method->access & ACC_NATIVE) == 0)
            handle_new(thread, *frame.method->holder->mirror);
    }
    return LOCAL(array_of_handles(thread, known.class, first));
}

// The protection domains on the stack, down to the newest doPrivileged, whose frame has the context that it
// was given and its caller as its second and third arguments.
BUILTIN(get_access_control_context) {
    HANDLE_SCOPE(thread);
    Class *domain_class = library_load(thread, "java/security/ProtectionDomain");
    Class *context_class = library_class(thread, "java/security/AccessControlContext");
    if (context_class == NULL) return NO_RESULT;
    Handle first = thread->handles_top;
    Slot *privileged = NULL;
    Ref previous = 0;
    for (FrameCursor frame = frames_of(thread); privileged == NULL && frames_next(&frame);) {
        if (frame.method->name == SYMBOL("executePrivileged") && frame.method->holder->loader == boot_loader)
            privileged = frame.fp;
        Ref domain = GET_REF(privileged != NULL ? privileged[2].as_ref : *frame.method->holder->mirror,
                             "protectionDomain");
        if (domain == 0 || domain == previous) continue;
        handle_new(thread, domain);
        previous = domain;
    }
    if (previous == 0 && privileged != NULL && privileged[1].as_ref == 0) return NO_RESULT;
    Handle domains = previous == 0 ? NULL : handle_new(thread, array_of_handles(thread, domain_class, first));
    Ref context = thread->exception != 0 ? 0 : heap_new_object(thread, context_class);
    if (context == 0) return NO_RESULT;
    SET_REF(context, "context", deref(domains));
    SET_REF(context, "privilegedContext", privileged != NULL ? privileged[1].as_ref : 0);
    FIELD(bool, context, "isPrivileged") = privileged != NULL;
    FIELD(bool, context, "isAuthorized") = true;
    return slot_of_ref(context);
}

EXPORTED(jobject JVM_GetInheritedAccessControlContext(JNIEnv *env)) {
    ENTER_VM(env);
    return LOCAL(GET_REF(thread->carrier, "inheritedAccessControlContext"));
}

const NativeClass caller_natives[] = {
    NATIVES_OF("java/lang/Thread", {"runWith", .shortcut = SHORTCUT_REFUSE}),
    NATIVES_OF("java/lang/ScopedValue$Carrier", {"runWith", .shortcut = SHORTCUT_REFUSE}),
    NATIVES_OF("jdk/internal/reflect/Reflection",
               {"getCallerClass", .builtin = get_caller_class, .shortcut = SHORTCUT_CALLER}),
    NATIVES_OF("java/lang/Throwable", {"fillInStackTrace", .builtin = fill_in_stack_trace,
                                       .descriptor = "(I)Ljava/lang/Throwable;"}),
    NATIVES_OF("java/security/AccessController",
               {"getStackAccessControlContext", .builtin = get_access_control_context},
               {"executePrivileged", .shortcut = SHORTCUT_REFUSE},
               {"ensureMaterializedForStackWalk", .builtin = native_nothing}),
    {0},
};

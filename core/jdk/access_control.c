// What the security manager asks about the calling thread's stack. JDK 25 no longer has one.

#include "core/jdk/entry.h"
#include "core/jdk/natives.h"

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

const NativeClass access_control_natives[] = {
    NATIVES_OF("java/security/AccessController",
               {"getStackAccessControlContext", .builtin = get_access_control_context},
               {"executePrivileged", .shortcut = SHORTCUT_REFUSE},
               {"ensureMaterializedForStackWalk", .builtin = native_nothing}),
    {0},
};

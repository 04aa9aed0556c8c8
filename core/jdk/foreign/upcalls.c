// Calls from foreign functions to Java. Each stub is a libffi closure, whose data is a global handle of the
// method handle to call.

#include <ffi.h>

#include "core/jdk/entry.h"
#include "core/jdk/foreign/fallback.h"
#include "core/jdk/natives.h"
#include "core/runtime/exceptions.h"
#include "gc/roots.h"
#include "threads/thread_list.h"

static Method *_Atomic do_upcall;
static pthread_key_t attachment;

static void detach(void *vm) {
    (*(JavaVM *)vm)->DetachCurrentThread(vm);
}

static void create_attachment_key(void) {
    CHECK(pthread_key_create(&attachment, detach) == 0);
}

// A thread that the VM does not know becomes a daemon, and stays one until it ends.
static JNIEnv *attach(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_attachment_key);
    JavaVM *vm = NULL;
    void *env = NULL;
    JNI_GetCreatedJavaVMs(&vm, 1, NULL);
    if (vm == NULL || (*vm)->AttachCurrentThreadAsDaemon(vm, &env, NULL) != JNI_OK)
        fatal("cannot attach a native thread for an upcall");
    pthread_setspecific(attachment, (void *)vm);
    return env;
}

static void upcall(ffi_cif *cif, void *result, void **arguments, void *target) {
    (void)cif;
    ENTER_VM(thread_current() != NULL ? (JNIEnv *)thread_current() : attach());
    call_method(thread, do_upcall, NULL, result, arguments, target);
    if (likely(thread->exception == 0)) return;
    // The library ends the process if the target throws, but a stack overflow can come before it is ready to.
    SCOPED_TEXT(description);
    describe_exception(&description, thread->exception);
    refuse("an upcall cannot pass an exception to native code: %s", description.items);
}

// createClosure(long cif, Object target, long[] addresses) gives the closure, its code and its handle.
BUILTIN(create_closure) {
    do_upcall = library_method(frame_header(args)->method->holder, "doUpcall", NULL);
    void *code = NULL;
    ffi_closure *closure = ffi_closure_alloc(sizeof(ffi_closure), &code);
    if (closure == NULL) {
        throw_out_of_memory(thread, "Failed to allocate upcall stub");
        return NO_RESULT;
    }
    Handle target = global_handle_new(HANDLE_STRONG, args[1].as_ref);
    ffi_status status = ffi_prep_closure_loc(closure, args[0].as_pointer, upcall, target, code);
    if (status == FFI_OK) {
        void **addresses = ARRAY_DATA(void *, args[2].as_ref);
        addresses[0] = closure;
        addresses[1] = code;
        addresses[2] = target;
    } else {
        global_handle_free(target);
        ffi_closure_free(closure);
    }
    return slot_of_int(status);
}

// freeClosure(long closure, long handle)
BUILTIN(free_closure) {
    ffi_closure_free(args[0].as_pointer);
    global_handle_free(args[1].as_pointer);
    return NO_RESULT;
}

const NativeClass upcall_natives[] = {
    NATIVES_OF(FALLBACK_CLASS,
               {"createClosure", .builtin = create_closure, .descriptor = "(JLjava/lang/Object;[J)I"},
               {"freeClosure", .builtin = free_closure}),
    {0},
};

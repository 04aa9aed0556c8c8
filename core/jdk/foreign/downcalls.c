// Calls from Java to foreign functions.
//
// The thread is in native code during every call, even one marked critical. An array whose address a critical
// function is given is pinned meanwhile.

#include <errno.h>
#include <ffi.h>
#include <string.h>

#include "core/jdk/foreign/fallback.h"
#include "core/jdk/jni/local_frames.h"
#include "core/jdk/natives.h"

// doDowncall(long cif, long function, long result, long arguments, ...) starts alike in both releases.
// Returns errno as the function left it.
static int call(Thread *thread, const Slot *args) {
    ffi_cif *cif = args[0].as_pointer;
    void *result = args[2].as_pointer;
    // The library allocates exactly the result's size, but libffi may write a whole word.
    ffi_arg word = 0;
    bool is_narrow = result != NULL && cif->rtype->size < sizeof word;

    // The function may find its JNIEnv and make local references.
    NativeFrame frame = native_frame_begin(thread);
    thread_leave_java(thread, THREAD_IN_NATIVE);
    ffi_call(cif, FFI_FN(args[1].as_pointer), is_narrow ? &word : result, args[3].as_pointer);
    int error = errno;
    thread_enter_java(thread);
    native_frame_end(thread, frame);

    if (is_narrow) memcpy(result, &word, cif->rtype->size);
    return error;
}

// A segment is an array and an offset into its elements, or null and an address.
static void *address_in(Ref array, uintptr_t offset) {
    return array == 0 ? (void *)offset : object_field(array, class_of(array)->instance_bytes + offset);
}

// The only state to capture on Linux is errno. Its segment need not be aligned.
static void capture(Ref array, Slot offset, Slot wanted, int error) {
    if (wanted.as_int != 0) memcpy(address_in(array, offset.bits), &error, sizeof error);
}

// The rest of the parameters are (long state, int wanted).
BUILTIN(downcall_of_21) {
    capture(0, args[4], args[5], call(thread, args));
    return NO_RESULT;
}

// The rest are (Object stateArray, long state, int wanted, Object[] arrays, int count). Where an argument has
// an array, its value is an offset into that.
BUILTIN(downcall) {
    uintptr_t **values = args[3].as_pointer;
    const Ref *arrays = &args[7].as_ref;
    size_t count = *arrays == 0 ? 0 : ((const ffi_cif *)args[0].as_pointer)->nargs;
    for (size_t i = 0; i < count; i++) {
        Ref array = element_get(*arrays, i);
        if (array == 0) continue;
        heap_pin(thread, array);
        *values[i] = (uintptr_t)address_in(array, *values[i]);
    }
    int error = call(thread, args);
    capture(args[4].as_ref, args[5], args[6], error);
    for (size_t i = 0; i < count; i++) {
        if (element_get(*arrays, i) != 0) heap_unpin(thread, element_get(*arrays, i));
    }
    return NO_RESULT;
}

const NativeClass downcall_natives[] = {
    NATIVES_OF(
        FALLBACK_CLASS, {"doDowncall", .builtin = downcall_of_21, .descriptor = "(JJJJJI)V"},
        {"doDowncall", .builtin = downcall, .descriptor = "(JJJJLjava/lang/Object;JI[Ljava/lang/Object;I)V"}),
    {0},
};

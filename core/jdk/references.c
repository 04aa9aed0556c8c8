// The natives of java.lang.ref.

#include "gc/references.h"

#include "core/jdk/entry.h"
#include "core/jdk/natives.h"

INTRINSIC(refers_to) {
    return yields(args, slot_of_int(field_get(args[0].as_ref, layout.reference_referent) == args[1].as_ref));
}

INTRINSIC(clear) {
    field_set(args[0].as_ref, layout.reference_referent, 0);
    return true;
}

const NativeClass reference_natives[] = {
    NATIVES_OF("java/lang/ref/Reference", {"refersTo0", .intrinsic = refers_to}, {"clear0", .intrinsic = clear}),
    NATIVES_OF("java/lang/ref/PhantomReference", {"refersTo0", .intrinsic = refers_to}, {"clear0", .intrinsic = clear}),
    {0},
};

EXPORTED(jobject JVM_GetAndClearReferencePendingList(JNIEnv *env)) {
    ENTER_VM(env);
    return LOCAL(references_take_pending());
}

EXPORTED(jboolean JVM_HasReferencePendingList(JNIEnv *env)) {
    ENTER_VM(env);
    return references_are_pending();
}

EXPORTED(void JVM_WaitForReferencePendingList(JNIEnv *env)) {
    ENTER_VM(env);
    references_await_pending(thread);
}

EXPORTED(jboolean JVM_IsFinalizationEnabled(void)) {
    return true;
}

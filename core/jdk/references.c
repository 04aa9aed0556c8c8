// The natives of java.lang.ref.

#include "gc/references.h"

#include "core/base/options.h"
#include "core/jdk/entry.h"
#include "core/jdk/natives.h"

INTRINSIC(refers_to) {
    return yields(args, slot_of_int(field_get(args[0].as_ref, layout.reference_referent) == args[1].as_ref));
}

// Only the snapshot barrier must know when a referent is read. Otherwise the method is a plain getter.
static bool marks_concurrently(void) {
    return barrier_kind == BARRIER_SNAPSHOT;
}

INTRINSIC(get_referent) {
    return yields(args, slot_of_ref(heap_keep_alive(field_get(args[0].as_ref, layout.reference_referent))));
}

// Clearing must not keep the referent alive, as the snapshot barrier would.
INTRINSIC(clear) {
    Ref *referent = object_field(args[0].as_ref, layout.reference_referent);
    heap_store(marks_concurrently() ? 0 : args[0].as_ref, referent, 0);
    return true;
}

const NativeClass reference_natives[] = {
    NATIVES_OF("java/lang/ref/Reference", {"reachabilityFence", OPERATION(keep_alive, 0)},
               {"refersTo0", .intrinsic = refers_to}, {"clear0", .intrinsic = clear},
               {"get", .intrinsic = get_referent, .is_needed = marks_concurrently},
               {"getFromInactiveFinalReference", .intrinsic = get_referent, .is_needed = marks_concurrently}),
    NATIVES_OF("java/lang/ref/PhantomReference", {"refersTo0", .intrinsic = refers_to},
               {"clear0", .intrinsic = clear}),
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
    return !options.no_finalization;
}

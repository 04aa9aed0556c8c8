// java.lang.Object, and the other natives that any object may be given to.

#include "core/base/os.h"
#include "core/jdk/natives.h"
#include "core/runtime/exceptions.h"
#include "core/runtime/java_thread.h"
#include "core/runtime/strings.h"
#include "gc/bulk.h"
#include "threads/monitor.h"

INTRINSIC(identity_hash) {
    Ref object = args[0].as_ref;
    return yields(args, slot_of_int(object == 0 ? 0 : (int32_t)object_hash(object, &thread->hash_generator)));
}

static Ref clone_array(Thread *thread, Handle original) {
    const Class *class = class_of(*original);
    size_t length = (size_t)array_length(*original);
    HANDLE_SCOPE(thread);
    Handle copy = handle_new(thread, heap_new_array(thread, class, (int32_t)length));
    if (copy != NULL) bulk_copy_elements(thread, copy, 0, original, 0, length);
    return deref(copy);
}

static Ref clone_instance(Thread *thread, Handle original) {
    const Class *class = class_of(*original);
    Ref copy = heap_new_object(thread, class);
    if (copy == 0) return 0;
    heap_copy_fields(copy, *original);
    return object_register_finalizer(thread, copy);
}

BUILTIN(clone_object) {
    const Class *class = class_of(args[0].as_ref);
    if (class_is_array(class)) return slot_of_ref(clone_array(thread, &args[0].as_ref));
    if (class_is_subtype(class, known.cloneable) && class->shape < SHAPE_SOFT)
        return slot_of_ref(clone_instance(thread, &args[0].as_ref));
    throw_about_class(thread, "java/lang/CloneNotSupportedException", class);
    return NO_RESULT;
}

static bool check_owner(Thread *thread, Ref object) {
    if (likely(monitor_is_held(thread, object))) return true;
    throw_new(thread, "java/lang/IllegalMonitorStateException", "current thread is not owner");
    return false;
}

BUILTIN(notify_one) {
    if (check_owner(thread, args[0].as_ref)) monitor_notify(args[0].as_ref, false);
    return NO_RESULT;
}

BUILTIN(notify_all) {
    if (check_owner(thread, args[0].as_ref)) monitor_notify(args[0].as_ref, true);
    return NO_RESULT;
}

BUILTIN(await_notification) {
    int64_t millis = args[1].as_long;
    if (millis < 0) {
        throw_new(thread, "java/lang/IllegalArgumentException", "timeout value is negative");
    } else if (check_owner(thread, args[0].as_ref) &&
               !monitor_wait(thread, args[0].as_ref,
                             millis == 0 ? NO_DEADLINE : clock_deadline(millis, NANOS_PER_MILLI))) {
        thread_throw_interrupted(thread, NULL);
    }
    return NO_RESULT;
}

INTRINSIC(intern) {
    return yields(args, slot_of_ref(string_intern(args[0].as_ref)));
}

const NativeClass object_natives[] = {
    NATIVES_OF("java/lang/Object", {"getClass", OPERATION(get_class, 0)},
               {"hashCode", .intrinsic = identity_hash}, {"clone", .builtin = clone_object},
               {"notify", .builtin = notify_one}, {"notifyAll", .builtin = notify_all},
               {"wait", .builtin = await_notification, .descriptor = "(J)V", .until = 17},
               {"wait0", .builtin = await_notification}),
    NATIVES_OF("java/lang/System", {"identityHashCode", .intrinsic = identity_hash}),
    NATIVES_OF("java/lang/String", {"intern", .intrinsic = intern}),
    {0},
};

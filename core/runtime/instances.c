// Making objects and arrays as `new` and `multianewarray` do, with all that goes beyond allocating them.

#include "core/runtime/exceptions.h"
#include "threads/safepoint.h"

Ref object_new(Thread *thread, Class *class) {
    if (unlikely((class->access & (ACC_ABSTRACT | ACC_INTERFACE)) != 0)) {
        throw_about_class(thread, "java/lang/InstantiationError", class);
        return 0;
    }
    Ref object = class_initialize(thread, class) ? heap_new_object(thread, class) : 0;
    return object == 0 ? 0 : object_register_finalizer(thread, object);
}

Ref object_register_finalizer(Thread *thread, Ref object) {
    if (likely(!class_of(object)->has_finalizer)) return object;
    HANDLE_SCOPE(thread);
    Handle handle = handle_new(thread, object);
    call_static(thread, "java/lang/ref/Finalizer", "register", "(Ljava/lang/Object;)V", handle);
    return thread->exception != 0 ? 0 : deref(handle);
}

Ref array_new_multi(Thread *thread, Class *class, const int32_t *lengths, uint32_t count) {
    // A negative length is an error even below an empty dimension (JVMS 6.5, multianewarray).
    for (uint32_t i = 0; i < count; i++) {
        if (lengths[i] < 0) return heap_new_array(thread, class, lengths[i]);
    }
    HANDLE_SCOPE(thread);
    Handle array = handle_new(thread, heap_new_array(thread, class, lengths[0]));
    for (int32_t i = 0; count > 1 && i < lengths[0] && thread->exception == 0; i++) {
        array_put(thread, array, (size_t)i,
                  array_new_multi(thread, class->component, lengths + 1, count - 1));
        safepoint_poll(thread);
    }
    return thread->exception != 0 ? 0 : deref(array);
}

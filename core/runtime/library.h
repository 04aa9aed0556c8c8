// The class library, as the VM uses it: its classes, fields and methods, all found by name.
//
// What the VM needs and the library lacks is a fault, and fatal. A call does nothing while an exception is
// pending, so a run of calls needs only one check, at its end.
#pragma once

#include <stdarg.h>

#include "core/model/loader.h"
#include "core/model/upcalls.h"
#include "gc/heap.h"

// The host JDK's feature release: 17, 21 or 25.
extern uint32_t jdk_release INTERNAL;

// Classes that the VM refers to all the time. They are loaded first, and never unloaded.
typedef struct KnownClasses {
    Class *object;
    Class *class;
    Class *string;
    Class *throwable;
    Class *cloneable;
    Class *serializable;
    Class *method_handle;
    Class *var_handle;
} KnownClasses;

extern KnownClasses known INTERNAL;
extern Loader *boot_loader INTERNAL;

// Loads a boot class; the second also initialises it. Both may collect and throw.
Class *library_load(Thread *thread, const char *name);
Class *library_class(Thread *thread, const char *name);
// Whether a class is the boot class of this name; and whether it is or extends that. They load nothing.
bool library_is(const Class *class, const char *name);
bool library_extends(const Class *class, const char *name);

// These search the superclasses too. A field is taken from the highest class that has one of the name, so
// that no subclass can hide it. A NULL descriptor matches any.
Field *library_field(const Class *class, const char *name) __attribute__((returns_nonnull));
Method *library_method(const Class *class, const char *name, const char *descriptor)
    __attribute__((returns_nonnull));

ALWAYS_INLINE void *library_field_place(_Atomic uint32_t *cache, Ref ref, const char *name) {
    uint32_t offset = load_relaxed(cache);
    if (unlikely(offset == 0)) {
        offset = library_field(class_of(ref), name)->offset;
        store_relaxed(cache, offset);
    }
    return object_field(ref, offset);
}

// An instance field of a library object. It is looked up once for each place of use.
#define FIELD_PLACE(ref, name)                         \
    ({                                                 \
        static _Atomic uint32_t field_offset;          \
        library_field_place(&field_offset, ref, name); \
    })
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define FIELD(Type, ref, name) (*(Type *)FIELD_PLACE(ref, name))
#define GET_REF(ref, name) heap_load(FIELD_PLACE(ref, name))
// The value is computed first, so it may come from a call that collects.
#define SET_REF(ref, name, value)                                                  \
    do {                                                                           \
        Ref stored_value = (value);                                                \
        Ref stored_holder = (ref);                                                 \
        heap_store(stored_holder, FIELD_PLACE(stored_holder, name), stored_value); \
    } while (0)

// Calling Java. Arguments are passed as JNI passes them: references as handles, the rest as C promotes them.
// A reference in the result is good until the next call that may collect.

// Reads a method's arguments, after any receiver, into slots.
void call_read_arguments(const Method *method, va_list *list, Slot *arguments);
// Finds what a virtual or interface call of `method` runs. It may collect and throw.
Method *call_select(Thread *thread, Class *receiver, Method *method);

// Calls exactly this method. `receiver` is NULL for a static one, whose class must be initialised.
Slot call_method(Thread *thread, Method *method, Handle receiver, ...);
Slot call_static(Thread *thread, const char *class_name, const char *name, const char *descriptor, ...);
Slot call_virtual(Thread *thread, Handle receiver, const char *name, const char *descriptor, ...);
Ref construct(Thread *thread, const char *class_name, const char *descriptor, ...);

// Has a new object finalized some day, if its class wants that. Returns the object, or 0 if this throws.
Ref object_register_finalizer(Thread *thread, Ref object);

// Arrays. All may collect and throw.
Ref array_new_of(Thread *thread, Class *component, size_t length);
Ref array_of_mirrors(Thread *thread, Class *const *classes, size_t count);
// The references in the thread's handles from `first` to the newest.
Ref array_of_handles(Thread *thread, Class *component, const Ref *first);
// Null for absent bytes.
Ref array_of_bytes(Thread *thread, Bytes bytes);

// Stores a value, which may come from a call that collects, unless an exception is pending.
ALWAYS_INLINE void array_put(const Thread *thread, Handle array, size_t index, Ref value) {
    if (thread->exception == 0) element_set(deref(array), index, value);
}

// The wrapper object for a primitive value, as valueOf gives it. A reference is returned as it is.
Ref box(Thread *thread, BasicType type, Slot value);
// The type that a wrapper object holds, with its value; TYPE_REFERENCE for any other object.
BasicType unbox(Ref ref, Slot *value);
// A widening primitive conversion (JLS 5.1.2). Returns false if there is none.
bool widen(BasicType from, BasicType to, Slot *value);

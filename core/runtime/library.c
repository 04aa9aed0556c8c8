#include "core/runtime/library.h"

#include <string.h>

#include "core/runtime/load.h"
#include "dispatch/dispatch.h"

uint32_t jdk_release;
KnownClasses known;
Loader *boot_loader;

Class *library_load(Thread *thread, const char *name) {
    return thread->exception != 0 ? NULL : class_load(thread, boot_loader, symbol_of(name));
}

Class *library_class(Thread *thread, const char *name) {
    Class *class = library_load(thread, name);
    return class != NULL && class_initialize(thread, class) ? class : NULL;
}

bool library_is(const Class *class, const char *name) {
    return class->loader == boot_loader && strcmp(class->name->text, name) == 0;
}

bool library_extends(const Class *class, const char *name) {
    while (class != NULL && !library_is(class, name)) class = class->super;
    return class != NULL;
}

Field *library_field(const Class *class, const char *name) {
    const Symbol *symbol = symbol_of(name);
    Field *highest = NULL;
    const Class *holder = class;
    do {
        Field *field = class_declared_field(holder, symbol, NULL);
        if (field != NULL) highest = field;
    } while ((holder = holder->super) != NULL);
    if (highest == NULL) fatal("this JDK's %s has no field %s", class->name->text, name);
    return highest;
}

Method *library_method(const Class *class, const char *name, const char *descriptor) {
    const Symbol *name_symbol = symbol_of(name);
    const Symbol *descriptor_symbol = descriptor == NULL ? NULL : symbol_of(descriptor);
    for (const Class *holder = class; holder != NULL; holder = holder->super) {
        Method *method = class_declared_method(holder, name_symbol, descriptor_symbol);
        if (method != NULL) return method;
    }
    fatal("this JDK has no method %s%s where the VM needs one", name, descriptor == NULL ? "" : descriptor);
}

void call_read_arguments(const Method *method, va_list *list, Slot *arguments) {
    // NOLINTBEGIN(clang-analyzer-valist.Uninitialized): the caller has started the list.
    each_parameter(parameter, method->descriptor) {
        BasicType type = descriptor_type(parameter);
        Slot *argument = arguments++;
        switch (type) {
        case TYPE_REFERENCE: *argument = slot_of_ref(deref(va_arg(*list, Handle))); break;
        case TYPE_LONG: *argument = slot_of_long(va_arg(*list, int64_t)); break;
        case TYPE_DOUBLE: *argument = slot_of_double(va_arg(*list, double)); break;
        case TYPE_FLOAT: *argument = slot_of_float((float)va_arg(*list, double)); break;
        default: *argument = slot_load(type, &(int32_t){va_arg(*list, int32_t)}); break;
        }
    }
    // NOLINTEND(clang-analyzer-valist.Uninitialized)
}

Method *call_select(Thread *thread, Class *receiver, Method *method) {
    Method *target = class_dispatch(receiver, method);
    return target != NULL ? target : select_interface_method(thread, receiver, method->holder, method);
}

static Slot call_with_list(Thread *thread, Method *method, Handle receiver, va_list *list) {
    if (thread->exception != 0) return NO_RESULT;
    Slot arguments[UINT8_MAX];
    arguments[0] = slot_of_ref(deref(receiver));
    call_read_arguments(method, list, arguments + ((method->access & ACC_STATIC) == 0));
    return dispatch_call(thread, method, arguments);
}

#define CALL_WITH_REST(last, thread, method, receiver)                   \
    ({                                                                   \
        va_list rest;                                                    \
        va_start(rest, last);                                            \
        Slot returned = call_with_list(thread, method, receiver, &rest); \
        va_end(rest);                                                    \
        returned;                                                        \
    })

Slot call_method(Thread *thread, Method *method, Handle receiver, ...) {
    return CALL_WITH_REST(receiver, thread, method, receiver);
}

Slot call_static(Thread *thread, const char *class_name, const char *name, const char *descriptor, ...) {
    const Class *class = library_class(thread, class_name);
    if (class == NULL) return NO_RESULT;
    return CALL_WITH_REST(descriptor, thread, library_method(class, name, descriptor), NULL);
}

Slot call_virtual(Thread *thread, Handle receiver, const char *name, const char *descriptor, ...) {
    if (thread->exception != 0) return NO_RESULT;
    // The search starts in the library, so that a private method of a subclass cannot stand in the way.
    Class *class = class_of(deref(receiver));
    const Class *base = class;
    while (base->loader != boot_loader) base = base->super;
    return CALL_WITH_REST(descriptor, thread, class_dispatch(class, library_method(base, name, descriptor)),
                          receiver);
}

Ref construct(Thread *thread, const char *class_name, const char *descriptor, ...) {
    HANDLE_SCOPE(thread);
    Class *class = library_class(thread, class_name);
    if (class == NULL) return 0;
    Handle object = handle_new(thread, object_new(thread, class));
    CALL_WITH_REST(descriptor, thread, library_method(class, "<init>", descriptor), object);
    return thread->exception != 0 ? 0 : deref(object);
}

Ref array_new_of(Thread *thread, Class *component, size_t length) {
    const Class *class = component == NULL ? NULL : class_array_of(thread, component);
    return class == NULL ? 0 : heap_new_array(thread, class, (int32_t)length);
}

Ref array_of_mirrors(Thread *thread, Class *const *classes, size_t count) {
    Ref array = array_new_of(thread, known.class, count);
    for (size_t i = 0; array != 0 && i < count; i++) element_set(array, i, *classes[i]->mirror);
    return array;
}

Ref array_of_handles(Thread *thread, Class *component, const Ref *first) {
    size_t count = (size_t)(thread->handles_top - first);
    Ref array = array_new_of(thread, component, count);
    for (size_t i = 0; array != 0 && i < count; i++) element_set(array, i, first[i]);
    return array;
}

Ref array_of_bytes(Thread *thread, Bytes bytes) {
    if (bytes.start == NULL) return 0;
    Ref array = heap_new_array(thread, class_primitive_array(TYPE_BYTE), (int32_t)bytes.length);
    if (array != 0) memcpy(ARRAY_DATA(uint8_t, array), bytes.start, bytes.length);
    return array;
}

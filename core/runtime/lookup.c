#include "core/runtime/lookup.h"

#include "core/runtime/access.h"
#include "core/runtime/constraints.h"
#include "core/runtime/exceptions.h"

static Field *own_field(const Class *class, const Symbol *name, const Symbol *descriptor) {
    Field *field = class_declared_field(class, name, descriptor);
    return field != NULL && field->info != NULL ? field : NULL;
}

// An interface's secondaries are in the order of JVMS 5.4.3.2, but have each once however many paths lead to
// it.
static Field *interface_field(const Class *interface, const Symbol *name, const Symbol *descriptor) {
    Field *field = NULL;
    for (uint32_t i = 0; i < interface->secondary_count && field == NULL; i++)
        field = own_field(class_in(heap_base, interface->secondaries[i]), name, descriptor);
    return field;
}

Field *lookup_field(const Class *class, const Symbol *name, const Symbol *descriptor) {
    Field *field = NULL;
    for (; class != NULL && field == NULL; class = class->super) {
        field = own_field(class, name, descriptor);
        for (uint32_t i = 0; i < class->interface_count && field == NULL; i++)
            field = interface_field(class->interfaces[i], name, descriptor);
    }
    return field;
}

Method *lookup_in_classes(const Class *class, const Symbol *name, const Symbol *descriptor) {
    Method *method = NULL;
    for (; class != NULL && method == NULL; class = class->super)
        method = class_declared_method(class, name, descriptor);
    return method;
}

static bool is_overridable(const Method *method) {
    return method != NULL && (method->access & (ACC_STATIC | ACC_PRIVATE)) == 0;
}

static Method *superinterface_method(const Class *class, uint32_t index, const Symbol *name,
                                     const Symbol *descriptor) {
    const Class *interface = class_in(heap_base, class->secondaries[index]);
    Method *method =
        class_is_interface(interface) ? class_declared_method(interface, name, descriptor) : NULL;
    return is_overridable(method) ? method : NULL;
}

// The maximally specific superinterface methods (JVMS 5.4.3.3): those that no subinterface declares again.
typedef struct Specific {
    Method *any;
    Method *concrete;
    Method *conflicting; // A second one that is not abstract.
} Specific;

static Specific maximally_specific(const Class *class, const Symbol *name, const Symbol *descriptor) {
    Specific found = {0};
    for (uint32_t i = 0; i < class->secondary_count; i++) {
        Method *method = superinterface_method(class, i, name, descriptor);
        for (uint32_t j = 0; method != NULL && j < class->secondary_count; j++) {
            if (j == i || !class_is_subtype(class_in(heap_base, class->secondaries[j]), method->holder))
                continue;
            if (superinterface_method(class, j, name, descriptor) != NULL) method = NULL;
        }
        if (method == NULL) continue;
        if (found.any == NULL) found.any = method;
        if ((method->access & ACC_ABSTRACT) == 0)
            *(found.concrete == NULL ? &found.concrete : &found.conflicting) = method;
    }
    return found;
}

Method *lookup_method(const Class *class, const Symbol *name, const Symbol *descriptor) {
    Method *method = lookup_in_classes(class, name, descriptor);
    // Of Object's methods, an interface has only the public ones.
    bool is_hidden = method != NULL && class_is_interface(class) && method->holder != class &&
                     (method->access & (ACC_PUBLIC | ACC_STATIC)) != ACC_PUBLIC;
    if (method != NULL && !is_hidden) return method;
    Specific specific = maximally_specific(class, name, descriptor);
    return specific.concrete != NULL ? specific.concrete : specific.any;
}

bool class_check_kind(Thread *thread, const Class *named, bool wants_interface) {
    if (wants_interface == class_is_interface(named)) return true;
    SCOPED_TEXT(name);
    class_print_name(&name, named);
    throw_new(thread, "java/lang/IncompatibleClassChangeError", "Found %s %s, but %s was expected",
              wants_interface ? "class" : "interface", name.items, wants_interface ? "interface" : "class");
    return false;
}

static void throw_no_such_field(Thread *thread, const Class *named, const Symbol *name,
                                const Symbol *descriptor) {
    SCOPED_TEXT(message);
    if (jdk_release >= 21) {
        text_add(&message, "Class ");
        class_print_name(&message, named);
        text_add(&message, " does not have member field '");
        descriptor_print_type(&message, descriptor->text);
        text_add(&message, " ");
    }
    throw_new(thread, "java/lang/NoSuchFieldError", "%s%s%s", text_string(&message), name->text,
              jdk_release >= 21 ? "'" : "");
}

static bool admit(Thread *thread, Class *from, const Class *named, Class *holder, const MemberInfo *member) {
    return from == NULL || (member_check_access(thread, from, named, holder, member->access, member->name,
                                                member->descriptor) &&
                            constraints_impose(thread, from, holder, member->name, member->descriptor));
}

Field *link_field(Thread *thread, Class *from, Class *named, const Symbol *name, const Symbol *descriptor) {
    Field *field = lookup_field(named, name, descriptor);
    if (field == NULL) throw_no_such_field(thread, named, name, descriptor);
    return field != NULL && admit(thread, from, named, field->holder, field->info) ? field : NULL;
}

Method *link_method(Thread *thread, Class *from, Class *named, const Symbol *name, const Symbol *descriptor) {
    // Constructors are not inherited.
    Method *method = name->text[0] == '<' ? class_declared_method(named, name, descriptor)
                                          : lookup_method(named, name, descriptor);
    if (method == NULL) {
        SCOPED_TEXT(message);
        describe_method(&message, named, name, descriptor);
        throw_new(thread, "java/lang/NoSuchMethodError", "%s", message.items);
    }
    return method != NULL && admit(thread, from, named, method->holder, method->info) ? method : NULL;
}

// The rest of JVMS 5.4.6, once no class has been found to declare the method.
static Method *select_default(Thread *thread, const Class *class, const Method *method) {
    Specific specific = maximally_specific(class, method->name, method->descriptor);
    if (specific.conflicting != NULL) {
        throw_new(thread, "java/lang/IncompatibleClassChangeError",
                  "Conflicting default methods: %s.%s %s.%s", specific.concrete->holder->name->text,
                  method->name->text, specific.conflicting->holder->name->text, method->name->text);
        return NULL;
    }
    if (specific.concrete == NULL) throw_abstract_method(thread, class, method);
    return specific.concrete;
}

Method *select_special(Thread *thread, const Class *from, Class *named, Method *method) {
    if (method->name->text[0] == '<') return method;
    bool calls_super =
        from != NULL && from != named && !class_is_interface(named) && class_is_subtype(from, named);
    const Class *start = calls_super && !from->trusted_accessor ? from->super : named;
    Method *selected = NULL;
    for (const Class *class = start; class != NULL && selected == NULL; class = class->super) {
        selected = class_declared_method(class, method->name, method->descriptor);
        if (selected != NULL && (selected->access & ACC_STATIC) != 0) selected = NULL;
        if (selected != NULL && class != start && class_is_interface(start) &&
            (selected->access & ACC_PUBLIC) == 0)
            selected = NULL;
    }
    return selected != NULL ? selected : select_default(thread, start, method);
}

static Method *select_for_class(Thread *thread, const Class *receiver, const Method *method) {
    for (const Class *class = receiver; class != NULL; class = class->super) {
        Method *declared = class_declared_method(class, method->name, method->descriptor);
        if (!is_overridable(declared)) continue;
        if ((declared->access & ACC_PUBLIC) != 0) return declared;
        SCOPED_TEXT(message);
        describe_method(&message, class, method->name, method->descriptor);
        throw_new(thread, "java/lang/IllegalAccessError", "%s", message.items);
        return NULL;
    }
    return select_default(thread, receiver, method);
}

Method *select_interface_method(Thread *thread, Class *receiver, Class *interface, Method *method) {
    if (!class_is_subtype(receiver, interface)) {
        SCOPED_TEXT(message);
        class_print_name(&message, receiver);
        text_add(&message, " does not implement the requested interface ");
        class_print_name(&message, interface);
        throw_new(thread, "java/lang/IncompatibleClassChangeError", "Class %s", message.items);
        return NULL;
    }
    Method *target =
        (method->access & ACC_PRIVATE) != 0 ? method : select_for_class(thread, receiver, method);
    if (target != NULL) class_add_interface_target(receiver, class_interface_key(interface, method), target);
    return target;
}

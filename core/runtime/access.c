#include "core/runtime/access.h"

#include "core/runtime/exceptions.h"
#include "core/runtime/modules.h"

bool class_is_accessible(const Class *from, const Class *class) {
    while (class_is_array(class)) class = class->component;
    if (class->package == from->package || from->trusted_accessor || class_is_primitive(class)) return true;
    const Module *module = from->package->module;
    return (class->access & ACC_PUBLIC) != 0 && module_reads(module, class->package->module) &&
           package_is_exported(class->package, module);
}

bool class_list_names(const Class *class, Bytes list, const Symbol *name) {
    for (size_t i = 0; list.start != NULL && i < read_u16(list.start); i++) {
        if (pool_name(&class->file->pool, read_u16(list.start + 2 + 2 * i)) == name) return true;
    }
    return false;
}

Class *class_nest_host(Thread *thread, Class *class) {
    if (class->file == NULL) return class;
    if (class->nest_host != NULL) return class->nest_host;
    Bytes claim = classfile_attribute(class->file, class->file->attributes, "NestHost");
    Class *host = claim.start == NULL ? NULL : resolve_class(thread, class, read_u16(claim.start));
    if (exception_is(thread, "java/lang/VirtualMachineError")) return NULL;
    thread->exception = 0;
    bool is_member =
        host != NULL && host->file != NULL && host->package == class->package &&
        class_list_names(host, classfile_attribute(host->file, host->file->attributes, "NestMembers"),
                         class->name);
    return class->nest_host = is_member ? host : class;
}

static bool is_accessible(Thread *thread, Class *from, const Class *named, Class *holder, uint16_t access) {
    if ((access & ACC_PUBLIC) != 0 || from == holder || from->trusted_accessor) return true;
    if ((access & ACC_PRIVATE) != 0) {
        const Class *host = class_nest_host(thread, from);
        return host != NULL && host == class_nest_host(thread, holder);
    }
    if (from->package == holder->package) return true;
    if ((access & ACC_PROTECTED) == 0 || !class_is_subtype(from, holder)) return false;
    return (access & ACC_STATIC) != 0 || class_is_subtype(named, from) || class_is_subtype(from, named);
}

bool member_check_access(Thread *thread, Class *from, const Class *named, Class *holder, uint16_t access,
                         const Symbol *name, const Symbol *descriptor) {
    // Arrays make Object's protected clone public.
    if (class_is_array(named) && name == SYMBOL("clone")) return true;
    if (is_accessible(thread, from, named, holder, access)) return true;
    if (thread->exception != 0) return false;
    SCOPED_TEXT(message);
    class_print_name(&message, from);
    text_add(&message, " tried to access %s",
             access & ACC_PRIVATE     ? "private "
             : access & ACC_PROTECTED ? "protected "
                                      : "");
    if (descriptor->text[0] == '(') {
        text_add(&message, "method ");
        describe_method(&message, holder, name, descriptor);
    } else {
        text_add(&message, "field ");
        class_print_name(&message, holder);
        text_add(&message, ".%s", name->text);
    }
    text_add(&message, " (");
    describe_class_home(&message, from, holder, false);
    throw_new(thread, "java/lang/IllegalAccessError", "class %s)", message.items);
    return false;
}

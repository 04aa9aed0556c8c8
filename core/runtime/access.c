#include "core/runtime/access.h"

#include "core/classfile/attribute.h"
#include "core/runtime/exceptions.h"
#include "core/runtime/load.h"
#include "core/runtime/modules.h"

bool class_is_accessible(const Class *from, const Class *class) {
    class = class_element(class);
    if (class->package == from->package || from->trusted_accessor || class_is_primitive(class)) return true;
    const Module *module = from->package->module;
    return (class->access & ACC_PUBLIC) != 0 && module_reads(module, class->package->module) &&
           package_is_exported(class->package, module);
}

static void describe_module_name(Text *text, const Class *class) {
    const Symbol *name = class->package->module->name;
    text_add(text, name == NULL ? "unnamed module" : "module %s", name == NULL ? "" : name->text);
}

static void describe_class_in_module(Text *text, const Class *class) {
    text_add(text, "class ");
    class_print_name(text, class);
    text_add(text, " (in ");
    describe_module_name(text, class);
    text_add(text, ")");
}

// Programs look for the words "does not export" in this, to tell their users of --add-exports.
static void describe_module_barrier(Text *text, const Class *from, const Class *class) {
    bool reads = module_reads(from->package->module, class->package->module);
    describe_class_in_module(text, from);
    text_add(text, " cannot access ");
    describe_class_in_module(text, class);
    text_add(text, " because ");
    describe_module_name(text, reads ? class : from);
    text_add(text, reads ? " does not export " : " does not read ");
    if (reads) {
        descriptor_print_name(text, class->package->name->text);
        text_add(text, " to ");
    }
    describe_module_name(text, reads ? from : class);
}

// A security manager, which JDK 25 no longer has, may close packages to other protection domains.
bool class_check_package(Thread *thread, const Class *from, const Loader *loader, const Class *class) {
    static const Field *_Atomic manager;
    if (jdk_release >= 25 || loader == boot_loader) return true;
    if (manager == NULL)
        manager = library_field(class_find_loaded(boot_loader, SYMBOL("java/lang/System")), "security");
    Ref domain = heap_load(manager->address) == 0 ? 0 : GET_REF(*from->mirror, "protectionDomain");
    class = class_element(class);
    if (domain == 0 || domain == GET_REF(*class->mirror, "protectionDomain")) return true;
    HANDLE_SCOPE(thread);
    call_virtual(thread, loader->object, "checkPackageAccess",
                 "(Ljava/lang/Class;Ljava/security/ProtectionDomain;)V", class->mirror,
                 handle_new(thread, domain));
    return thread->exception == 0;
}

bool class_check_access(Thread *thread, const Class *from, const Class *class) {
    if (!class_check_package(thread, from, from->loader, class)) return false;
    if (class_is_accessible(from, class)) return true;
    class = class_element(class);
    SCOPED_TEXT(message);
    if ((class->access & ACC_PUBLIC) != 0) {
        describe_module_barrier(&message, from, class);
    } else {
        text_add(&message, "failed to access class ");
        class_print_name(&message, class);
        text_add(&message, " from class ");
        class_print_name(&message, from);
        text_add(&message, " (");
        describe_class_home(&message, class, from, false);
        text_add(&message, ")");
    }
    throw_new(thread, "java/lang/IllegalAccessError", "%s", message.items);
    return false;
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
    Bytes claim = attribute_find(class->file, class->file->attributes, ATTRIBUTE_NestHost);
    Class *host = claim.start == NULL ? NULL : resolve_class(thread, class, read_u16(claim.start));
    if (exception_is(thread, "java/lang/VirtualMachineError")) return NULL;
    thread->exception = 0;
    bool is_member =
        host != NULL && host->file != NULL && host->package == class->package &&
        class_list_names(host, attribute_find(host->file, host->file->attributes, ATTRIBUTE_NestMembers),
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

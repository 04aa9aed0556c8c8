// Deriving a class from a class file (JVMS 5.3.5).

#include <stdio.h>
#include <string.h>

#include "core/base/options.h"
#include "core/base/os.h"
#include "core/classfile/attribute.h"
#include "core/model/observer.h"
#include "core/runtime/access.h"
#include "core/runtime/exceptions.h"
#include "core/runtime/load.h"
#include "core/runtime/modules.h"
#include "dispatch/dispatch.h"

_Atomic uint64_t classes_defined;

// A class whose supertypes this thread is loading. Meeting it again among them is a circularity.
typedef struct Loading {
    const Loader *loader;
    const Symbol *name;
    struct Loading *outer;
} Loading;

static ClassFile *parse(Thread *thread, const Definition *definition, Arena *arena) {
    ParseOptions parsing = {
        .expected_name = definition->name != NULL ? definition->name->text : NULL,
        .newest_version = (uint16_t)(44 + jdk_release),
        .preview_enabled = options.enable_preview,
        .trusted = definition->trusted && !options.verify_boot_classes,
        .privileged = definition->privileged || definition->loader->privileged,
    };
    Bytes bytes = definition->bytes;
    if (!definition->bytes_are_kept) bytes.start = arena_copy(arena, bytes.start, bytes.length);
    ClassFile *file = ARENA_NEW(arena, ClassFile, 1);
    Rejection rejection = {0};
    if (!classfile_parse(file, bytes, &parsing, arena, &rejection)) {
        throw_rejection(thread, &rejection);
        return NULL;
    }
    if (definition->name != NULL && definition->name != file->name && !definition->hidden) {
        throw_new(thread, "java/lang/NoClassDefFoundError", "%s (wrong name: %s)", definition->name->text,
                  file->name->text);
        return NULL;
    }
    if (!definition->loader->privileged && strncmp(file->name->text, "java/", strlen("java/")) == 0) {
        throw_new(thread, "java/lang/SecurityException", "Prohibited package name: %s", file->name->text);
        return NULL;
    }
    return file;
}

static bool load_supertypes(Thread *thread, Loader *loader, const ClassFile *file, Class **super,
                            Class **interfaces) {
    for (const Loading *outer = thread->loading; outer != NULL; outer = outer->outer) {
        if (outer->loader != loader || outer->name != file->name) continue;
        throw_new(thread, "java/lang/ClassCircularityError", "%s", file->name->text);
        return false;
    }
    Loading loading = {loader, file->name, thread->loading};
    thread->loading = &loading;
    bool loaded = dispatch_check_c_stack(thread);
    for (uint32_t i = 0; loaded && i < file->interface_count; i++) {
        interfaces[i] = class_load(thread, loader, file->interface_names[i]);
        loaded = interfaces[i] != NULL;
    }
    if (loaded && file->super_name != NULL) {
        *super = class_load(thread, loader, file->super_name);
        loaded = *super != NULL;
    }
    thread->loading = loading.outer;
    return loaded;
}

static bool permits(const Class *sealed, const Class *class) {
    Bytes permitted = attribute_find(sealed->file, sealed->file->attributes, ATTRIBUTE_PermittedSubclasses);
    if (permitted.start == NULL) return true;
    if (class->hidden || sealed->package->module != class->package->module) return false;
    if ((class->access & ACC_PUBLIC) == 0 && sealed->package != class->package) return false;
    return class_list_names(sealed, permitted, class->name);
}

static bool check_supertype(Thread *thread, const Class *class, const Class *supertype, bool as_interface) {
    const char *error = "java/lang/IncompatibleClassChangeError";
    const char *fault = NULL;
    if (class_is_interface(supertype) != as_interface) {
        fault = as_interface ? "cannot implement what is not an interface:"
                             : "has as its superclass the interface";
    } else if ((supertype->access & ACC_FINAL) != 0) {
        fault = "cannot inherit from final class";
    } else if (!permits(supertype, class)) {
        fault = as_interface ? "cannot implement sealed interface" : "cannot inherit from sealed class";
    } else if (!class_is_accessible(class, supertype)) {
        error = "java/lang/IllegalAccessError";
        fault = as_interface ? "cannot access its superinterface" : "cannot access its superclass";
    }
    if (fault == NULL) return true;
    SCOPED_TEXT(message);
    class_print_name(&message, class);
    text_add(&message, " %s ", fault);
    class_print_name(&message, supertype);
    text_add(&message, " (");
    describe_class_home(&message, class, supertype, false);
    throw_new(thread, error, "class %s)", message.items);
    return false;
}

static bool check_supertypes(Thread *thread, const Class *class) {
    bool valid = class->super == NULL || check_supertype(thread, class, class->super, false);
    for (uint32_t i = 0; valid && i < class->interface_count; i++) {
        valid = check_supertype(thread, class, class->interfaces[i], true);
    }
    return valid;
}

// Before JDK 25, reflection generates subclasses of MagicAccessorImpl, each in a loader of its own.
static bool is_trusted_accessor(const Class *class) {
    if (class->loader == boot_loader && class->name == SYMBOL("jdk/internal/reflect/MagicAccessorImpl"))
        return true;
    return class->super != NULL && class->super->trusted_accessor &&
           (class->loader == boot_loader ||
            library_extends(class_of(*class->loader->object), "jdk/internal/reflect/DelegatingClassLoader"));
}

// A hidden class is known to itself only through its own entry in the constant pool. Anywhere else its name
// means whatever the loader has under that name, and the verifier, which compares names, must not take the
// two for one type. So the entry is pointed at a name that no class file can spell, kept at the unused index
// 0.
static void conceal_name(ClassFile *file) {
    SCOPED_TEXT(name);
    text_add(&name, "%s.hidden", file->name->text);
    file->name = symbol_of(name.items);
    file->pool.cache[0] = (void *)file->name;
    memset((uint8_t *)pool_body(&file->pool, file->this_index), 0, sizeof(uint16_t));
}

static Class *create(Thread *thread, const Definition *definition, Loader *owner, ClassFile *file) {
    const Symbol *name = definition->name != NULL ? definition->name : file->name;
    if (definition->hidden) conceal_name(file);
    Class *super = NULL;
    Class **interfaces = ARENA_NEW(&owner->arena, Class *, file->interface_count);
    if (!load_supertypes(thread, definition->loader, file, &super, interfaces)) return NULL;
    Class *class = class_allocate(owner, class_vtable_bound(file, super));
    if (class == NULL) {
        throw_out_of_memory(thread, "Compressed class space");
        return NULL;
    }
    class->name = name;
    class->file = file;
    class->facts = (ClassFacts){file, super != NULL ? &super->facts : NULL};
    class->access = file->access;
    class->super = super;
    class->interfaces = interfaces;
    class->interface_count = file->interface_count;
    class->loader = definition->loader;
    class->package = package_of_class(class->loader, class->name);
    class->hidden = definition->hidden;
    class->nest_host = definition->nest_host != NULL ? definition->nest_host : class->hidden ? class : NULL;
    class->trusted_accessor = is_trusted_accessor(class);
    // No loader knows a hidden class by name, so this is its only way to refer to itself.
    file->pool.cache[file->this_index] = class;
    class_set_supertypes(class);
    return check_supertypes(thread, class) && class_lay_out(thread, class) &&
                   class_create_mirror(thread, class)
               ? class
               : NULL;
}

static void log_definition(const Class *class, const char *source) {
    SCOPED_TEXT(name);
    class_print_name(&name, class);
    const Symbol *location = class->package->module->location;
    printf("[%.3fs][info][class,load] %s source: %s\n", (double)clock_uptime() / 1e9, name.items,
           source != NULL     ? source
           : location != NULL ? location->text
                              : "jrt:/java.base");
    fflush(stdout);
}

static Class *define_in(Thread *thread, const Definition *definition, Loader *owner) {
    ClassFile *file = parse(thread, definition, &owner->arena);
    Class *class = file == NULL ? NULL : create(thread, definition, owner, file);
    if (class == NULL) return NULL;
    if (definition->protection_domain != NULL) {
        SET_REF(*class->mirror, "protectionDomain", deref(definition->protection_domain));
    }
    if (definition->class_data != NULL) SET_REF(*class->mirror, "classData", deref(definition->class_data));
    Class *seen =
        class->hidden ? class : class_record(thread, class->loader, class, definition->takes_earlier);
    if (seen != class) return seen;
    class->package->has_classes = true;
    classes_defined++;
    if (options.log_classes) log_definition(class, definition->source);
    OBSERVE(class_event, class, CLASS_WAS_LOADED);
    return class;
}

Class *class_define(Thread *thread, const Definition *definition) {
    Loader *loader = definition->loader;
    if (loader != boot_loader || definition->weak) heap_note_metadata_growth(thread);
    if (!definition->weak) return define_in(thread, definition, loader);

    Loader *owner = loader_create(true);
    owner->holds++;
    *owner->object = *loader->object;
    if (definition->nest_host != NULL) *loader_add_root(owner) = *definition->nest_host->mirror;
    Class *class = define_in(thread, definition, owner);
    owner->holds--;
    return class;
}

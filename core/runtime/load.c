// Finding classes by name, through their loaders.

#include "core/runtime/load.h"

#include <string.h>

#include "core/runtime/boot_path.h"
#include "core/runtime/constraints.h"
#include "core/runtime/exceptions.h"
#include "core/runtime/modules.h"
#include "core/runtime/strings.h"
#include "threads/monitor.h"

static Loader *loader_new(Ref object) {
    const Class *class = class_of(object);
    Loader *loader = loader_create(!library_extends(class, "jdk/internal/loader/BuiltinClassLoader"));
    loader->privileged = library_extends(class, "jdk/internal/loader/ClassLoaders$PlatformClassLoader");
    *loader->object = object;
    module_create_unnamed(loader);
    return loader;
}

Loader *loader_of_object(Ref object) {
    if (object == 0) return boot_loader;
    Loader *_Atomic *record = object_field(object, layout.loader_record);
    if (load_acquire(record) == NULL) {
        pthread_mutex_lock(&metadata_lock);
        if (*record == NULL) store_release(record, loader_new(object));
        pthread_mutex_unlock(&metadata_lock);
    }
    return *record;
}

Class *class_find_loaded(Loader *loader, const Symbol *name) {
    pthread_mutex_lock(&metadata_lock);
    Class *class = table_get(&loader->dictionary, name);
    pthread_mutex_unlock(&metadata_lock);
    return class;
}

Class *class_record(Thread *thread, Loader *loader, Class *class, bool takes_earlier) {
    pthread_mutex_lock(&metadata_lock);
    Class *earlier = table_get(&loader->dictionary, class->name);
    bool allowed = earlier != NULL || constraints_admit(loader, class);
    if (earlier == NULL && allowed) {
        table_put(&loader->dictionary, class->name, class);
        if (class->unloadable && class->loader != loader) *loader_add_root(loader) = *class->mirror;
    }
    pthread_mutex_unlock(&metadata_lock);
    if (allowed && (earlier == NULL || earlier == class || takes_earlier))
        return earlier != NULL ? earlier : class;

    SCOPED_TEXT(who);
    SCOPED_TEXT(what);
    describe_loader(&who, loader);
    class_print_name(&what, class);
    if (allowed) {
        SCOPED_TEXT(where);
        describe_class_home(&where, earlier, NULL, true);
        throw_new(thread, "java/lang/LinkageError",
                  "loader %s attempted duplicate %s definition for %s. (%s)", who.items,
                  class_is_interface(class) ? "interface" : "class", what.items, where.items);
    } else {
        throw_new(
            thread, "java/lang/LinkageError",
            "loader constraint violation: loader %s wants to load class %s. A different class with the same "
            "name was previously loaded by a loader that it must agree with.",
            who.items, what.items);
    }
    return NULL;
}

static Class *load_boot_class(Thread *thread, const Symbol *name) {
    BootClass found = boot_path_read(module_for_boot_class(name), name, &boot_loader->arena);
    if (found.bytes.start == NULL) return NULL;
    Class *class = class_define(thread, &(Definition){.loader = boot_loader,
                                                      .name = name,
                                                      .bytes = found.bytes,
                                                      .bytes_are_kept = true,
                                                      .takes_earlier = true,
                                                      .trusted = found.from_image,
                                                      .source = found.source});
    if (class != NULL && found.source != NULL) class->package->source = found.source;
    return class;
}

static Class *ask_loader(Thread *thread, Loader *loader, const Symbol *name) {
    HANDLE_SCOPE(thread);
    SCOPED_TEXT(dotted);
    descriptor_print_name(&dotted, name->text);
    Handle string = handle_new(thread, string_from_utf8(thread, text_string(&dotted)));
    Ref mirror =
        call_virtual(thread, loader->object, "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;", string)
            .as_ref;
    Class *class = mirror == 0 ? NULL : class_of_mirror(mirror);
    return class == NULL || class->name != name || class->hidden ? NULL
                                                                 : class_record(thread, loader, class, false);
}

// A loader that has not registered as parallel capable expects the VM to hold its lock.
static Class *load_user_class(Thread *thread, Loader *loader, const Symbol *name) {
    if (GET_REF(*loader->object, "parallelLockMap") != 0) return ask_loader(thread, loader, name);
    monitor_enter(thread, *loader->object, NULL);
    Class *class = class_find_loaded(loader, name);
    if (class == NULL) class = ask_loader(thread, loader, name);
    monitor_exit(thread, *loader->object);
    return class;
}

// The name may come from Class.forName, and so be anything.
static Class *try_load_array(Thread *thread, Loader *loader, const Symbol *name) {
    size_t dimensions = strspn(name->text, "[");
    const char *element = name->text + dimensions;
    size_t length = name->length - dimensions;
    Class *class = NULL;
    if (dimensions > UINT8_MAX) return NULL;
    if (length == 1 && strchr("ZBCSIJFD", *element) != NULL)
        class = class_primitive(descriptor_type(element));
    if (length > 2 && element[0] == 'L' && element[1] != '[' && element[length - 1] == ';') {
        class = class_try_load(thread, loader, symbol_intern(element + 1, length - 2));
    }
    while (class != NULL && dimensions-- > 0) class = class_array_of(thread, class);
    return class;
}

Class *class_try_load(Thread *thread, Loader *loader, const Symbol *name) {
    if (name->text[0] == '[') return try_load_array(thread, loader, name);
    Class *class = class_find_loaded(loader, name);
    if (class != NULL) return class;
    return loader == boot_loader ? load_boot_class(thread, name) : load_user_class(thread, loader, name);
}

Class *class_load(Thread *thread, Loader *loader, const Symbol *name) {
    Class *class = class_try_load(thread, loader, name);
    if (class != NULL) return class;
    if (thread->exception == 0 || exception_is(thread, "java/lang/ClassNotFoundException")) {
        throw_caused(thread, "java/lang/NoClassDefFoundError", name->text);
    }
    return NULL;
}

Class *class_load_type(Thread *thread, Loader *loader, const char *type) {
    if (descriptor_type(type) != TYPE_REFERENCE) return class_primitive(descriptor_type(type));
    return class_load(thread, loader, descriptor_class_name(type));
}

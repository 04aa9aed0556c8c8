// What class loaders ask of the VM.

#include <string.h>

#include "core/jdk/entry.h"
#include "core/runtime/access.h"
#include "core/runtime/load.h"
#include "core/runtime/modules.h"
#include "core/runtime/strings.h"

// The flags of Lookup.defineClass.
enum { DEFINE_NESTMATE = 1, DEFINE_HIDDEN = 2, DEFINE_STRONG = 4, DEFINE_PRIVILEGED = 8 };

static Ref mirror_of(const Class *class) {
    return class == NULL ? 0 : *class->mirror;
}

EXPORTED(jclass JVM_FindPrimitiveClass(JNIEnv *env, const char *name)) {
    ENTER_VM(env);
    for (const char *type = "ZBCSIJFDV"; *type != '\0'; type++) {
        if (strcmp(type_keyword((BasicType)*type), name) == 0)
            return LOCAL(mirror_of(class_primitive((BasicType)*type)));
    }
    throw_new(thread, "java/lang/ClassNotFoundException", "%s", name);
    return NULL;
}

// No class file can hold a longer name, and one that is interned is kept for ever.
static Class *try_load(Thread *thread, Loader *loader, const char *name) {
    return name == NULL || strlen(name) > UINT16_MAX ? NULL : class_try_load(thread, loader, symbol_of(name));
}

EXPORTED(jclass JVM_FindClassFromBootLoader(JNIEnv *env, const char *name)) {
    ENTER_VM(env);
    return LOCAL(mirror_of(try_load(thread, boot_loader, name)));
}

EXPORTED(jclass JVM_FindClassFromCaller(JNIEnv *env, const char *name, jboolean initialize, jobject loader,
                                        jclass caller)) {

    ENTER_VM(env);
    Class *class = try_load(thread, loader_of_object(ref_of(loader)), name);
    if (class == NULL && thread->exception == 0)
        throw_new(thread, "java/lang/ClassNotFoundException", "%s", name);
    if (class != NULL && caller != NULL)
        class_check_package(thread, class_of_jclass(caller), loader_of_object(ref_of(loader)), class);
    if (thread->exception == 0 && initialize) class_initialize(thread, class);
    return LOCAL(mirror_of(class));
}

EXPORTED(jclass JVM_FindLoadedClass(JNIEnv *env, jobject loader, jstring name)) {
    ENTER_VM(env);
    if (name == NULL) return NULL;
    return LOCAL(
        mirror_of(class_find_loaded(loader_of_object(ref_of(loader)), string_to_symbol(ref_of(name), true))));
}

static Definition definition_of(Loader *loader, const char *name, const jbyte *bytes, jsize length,
                                jobject domain) {
    return (Definition){.loader = loader,
                        .name = name == NULL ? NULL : symbol_of(name),
                        .bytes = {(const uint8_t *)bytes, (uint32_t)length},
                        .protection_domain = handle_of(domain)};
}

EXPORTED(jclass JVM_DefineClassWithSource(JNIEnv *env, const char *name, jobject loader, const jbyte *bytes,
                                          jsize length, jobject domain, const char *source)) {
    ENTER_VM(env);
    Definition definition = definition_of(loader_of_object(ref_of(loader)), name, bytes, length, domain);
    definition.source = source != NULL ? source : "__JVM_DefineClass__";
    return LOCAL(mirror_of(class_define(thread, &definition)));
}

EXPORTED(jclass JVM_LookupDefineClass(JNIEnv *env, jclass lookup, const char *name, const jbyte *bytes,
                                      jsize length, jobject domain, jboolean initialize, int flags,
                                      jobject data)) {
    ENTER_VM(env);
    Class *host = class_of_jclass(lookup);
    Definition definition = definition_of(host->loader, name, bytes, length, domain);
    definition.source = host->name->text;
    definition.hidden = (flags & DEFINE_HIDDEN) != 0;
    definition.weak = definition.hidden && (flags & DEFINE_STRONG) == 0;
    definition.privileged = (flags & DEFINE_PRIVILEGED) != 0;
    definition.class_data = handle_of(data);
    definition.nest_host = (flags & DEFINE_NESTMATE) != 0 ? class_nest_host(thread, host) : NULL;
    Class *class = thread->exception != 0 ? NULL : class_define(thread, &definition);
    Handle mirror = handle_new(thread, mirror_of(class));
    if (class != NULL && class_link(thread, class) && initialize) class_initialize(thread, class);
    return LOCAL(deref(mirror));
}

// Where the boot loader found the package, or null if it has defined no class in it.
EXPORTED(jstring JVM_GetSystemPackage(JNIEnv *env, jstring name)) {
    ENTER_VM(env);
    const Package *package = package_find(boot_loader, string_to_symbol(ref_of(name), false));
    if (package == NULL || !package->has_classes) return NULL;
    const Symbol *location = package->module->location;
    return LOCAL(string_from_utf8(thread, location != NULL ? location->text : package->source));
}

EXPORTED(jobjectArray JVM_GetSystemPackages(JNIEnv *env)) {
    ENTER_VM(env);
    StringList names = {0};
    pthread_mutex_lock(&metadata_lock);
    for (uint32_t i = 0; i < boot_loader->packages.capacity; i++) {
        const Package *package = boot_loader->packages.entries[i].value;
        if (package != NULL && package->has_classes && package->name->length > 0)
            vector_push(&names, package->name->text);
    }
    pthread_mutex_unlock(&metadata_lock);
    Ref array = array_of_strings(thread, &names);
    vector_free(&names);
    return LOCAL(array);
}

#include "core/runtime/modules.h"

#include <string.h>

#include "core/runtime/load.h"
#include "core/runtime/strings.h"

static Module *java_base;

static Module *module_new(Loader *loader, const Symbol *name) {
    static _Atomic uintptr_t last_serial;
    Module *module = ARENA_NEW(&loader->arena, Module, 1);
    *module =
        (Module){.name = name, .loader = loader, .object = loader_add_root(loader), .serial = ++last_serial};
    module->reads.arena = &loader->arena;
    return module;
}

void module_create_unnamed(Loader *loader) {
    loader->unnamed_module = module_new(loader, NULL);
}

void modules_start(void) {
    module_create_unnamed(boot_loader);
    java_base = module_new(boot_loader, SYMBOL("java.base"));
}

static bool java_base_is_defined(void) {
    return *java_base->object != 0;
}

static const Symbol *package_name_of(const Symbol *class_name) {
    const char *slash = strrchr(class_name->text, '/');
    return symbol_intern(class_name->text, slash == NULL ? 0 : (size_t)(slash - class_name->text));
}

static Package *package_named(Loader *loader, const Symbol *name) {
    pthread_mutex_lock(&metadata_lock);
    Package *package = table_get(&loader->packages, name);
    if (package == NULL) {
        package = ARENA_NEW(&loader->arena, Package, 1);
        package->name = name;
        package->module =
            loader == boot_loader && !java_base_is_defined() ? java_base : loader->unnamed_module;
        package->exported_to.arena = &loader->arena;
        table_put(&loader->packages, name, package);
    }
    pthread_mutex_unlock(&metadata_lock);
    return package;
}

Package *package_of_class(Loader *loader, const Symbol *class_name) {
    return package_named(loader, package_name_of(class_name));
}

Package *package_find(Loader *loader, const Symbol *name) {
    pthread_mutex_lock(&metadata_lock);
    Package *package = table_get(&loader->packages, name);
    pthread_mutex_unlock(&metadata_lock);
    return package;
}

const Symbol *module_for_boot_class(const Symbol *class_name) {
    if (!java_base_is_defined()) return java_base->name;
    const Package *package = package_find(boot_loader, package_name_of(class_name));
    return package == NULL ? NULL : package->module->name;
}

Module *module_of_object(Ref object) {
    Module *module = FIELD(Module *, object, "vm_module");
    return module != NULL ? module : loader_of_object(GET_REF(object, "loader"))->unnamed_module;
}

Ref module_object_of(const Class *class) {
    const Module *module = class->package->module;
    if (module->name != NULL || class->loader == boot_loader) return *module->object;
    return GET_REF(*class->loader->object, "unnamedModule");
}

static const Symbol *optional_symbol(Ref string) {
    return string == 0 ? NULL : string_to_symbol(string, false);
}

// The class library has checked the arguments.
void module_define(Ref object, bool is_open, Ref version, Ref location, Ref packages) {
    Loader *loader = loader_of_object(GET_REF(object, "loader"));
    const Symbol *name = optional_symbol(GET_REF(object, "name"));
    Module *module = name == java_base->name ? java_base : module_new(loader, name);
    module->version = optional_symbol(version);
    module->location = optional_symbol(location);
    module->is_open = is_open;
    for (int32_t i = 0; packages != 0 && i < array_length(packages); i++) {
        package_named(loader, string_to_symbol(element_get(packages, (size_t)i), true))->module = module;
    }
    FIELD(Module *, object, "vm_module") = module;
    *module->object = object;
    if (module != java_base) return;
    for (const Class *class = boot_loader->classes; class != NULL; class = class->next) {
        if (deref(class->mirror) != 0) SET_REF(*class->mirror, "module", object);
    }
}

static void add_to_set(Table *set, const Module *module) {
    pthread_mutex_lock(&metadata_lock);
    table_put(set, (const void *)module->serial, set);
    pthread_mutex_unlock(&metadata_lock);
}

static bool is_in_set(const Table *set, const Module *module) {
    pthread_mutex_lock(&metadata_lock);
    bool found = table_get(set, (const void *)module->serial) != NULL;
    pthread_mutex_unlock(&metadata_lock);
    return found;
}

void module_add_reads(Module *from, const Module *to) {
    if (to == NULL) {
        from->reads_all_unnamed = true;
    } else {
        add_to_set(&from->reads, to);
    }
}

void module_add_export(Module *from, Ref package, const Module *to) {
    Package *exported = package_named(from->loader, string_to_symbol(package, true));
    if (to == NULL) {
        exported->exported_to_unnamed = true;
    } else {
        add_to_set(&exported->exported_to, to);
    }
}

void module_export_to_all(Module *from, Ref package) {
    package_named(from->loader, string_to_symbol(package, true))->exported_to_all = true;
}

bool module_reads(const Module *from, const Module *to) {
    if (from == to || from->name == NULL || to == java_base) return true;
    return (to->name == NULL && from->reads_all_unnamed) || is_in_set(&from->reads, to);
}

bool package_is_exported(const Package *package, const Module *to) {
    const Module *module = package->module;
    if (module == to || module->name == NULL || module->is_open || package->exported_to_all) return true;
    return (to->name == NULL && package->exported_to_unnamed) || is_in_set(&package->exported_to, to);
}

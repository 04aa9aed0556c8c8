// Run-time packages and modules (JVMS 5.3.6), as the class library tells the VM of them.
// They live in their loader's arena, and `metadata_lock` guards them. Nothing here collects.
#pragma once

#include "core/runtime/library.h"

typedef struct Module {
    const Symbol *name;    // NULL for an unnamed module.
    const Symbol *version; // May be NULL.
    const Symbol *location;
    Loader *loader;
    Ref *object;
    uintptr_t serial; // Stands for it in other modules' tables, which may outlive it.
    Table reads;
    bool is_open;
    bool reads_all_unnamed;
} Module;

struct Package {
    const Symbol *name; // With slashes; empty for the unnamed package.
    Module *module;
    const char *source; // Where the boot loader last found one of its classes, or NULL.
    Table exported_to;
    bool exported_to_all;
    bool exported_to_unnamed;
    _Atomic bool has_classes;
};

void modules_start(void);
// Gives a new loader's record its unnamed module.
void module_create_unnamed(Loader *loader);

// The package that a class of this name has in a loader. Until a module claims it, it is in the unnamed one.
Package *package_of_class(Loader *loader, const Symbol *class_name);
// NULL if the loader has no such package yet.
Package *package_find(Loader *loader, const Symbol *name);
// The named module in which the boot loader should look for a class, or NULL.
const Symbol *module_for_boot_class(const Symbol *class_name);

// The record for a java.lang.Module, and the java.lang.Module of a class, which is null early in the boot.
Module *module_of_object(Ref object);
Ref module_object_of(const Class *class);

// `packages` is an array of their names, with dots.
void module_define(Ref object, bool is_open, Ref version, Ref location, Ref packages);
// In both, a NULL `to` stands for all unnamed modules.
void module_add_reads(Module *from, const Module *to);
void module_add_export(Module *from, Ref package, const Module *to);
void module_export_to_all(Module *from, Ref package);

bool module_reads(const Module *from, const Module *to);
bool package_is_exported(const Package *package, const Module *to);

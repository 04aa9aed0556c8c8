// Loading and defining classes (JVMS 5.3). Functions that take a thread may run Java code, collect and
// throw. The caller keeps the loader alive meanwhile.
#pragma once

#include "core/runtime/library.h"

// The record for a ClassLoader, made on first use; `boot_loader` for null. It does not collect.
Loader *loader_of_object(Ref object);

// Finds a class or array class by its internal name. If there is none it throws NoClassDefFoundError.
Class *class_load(Thread *thread, Loader *loader, const Symbol *name);
// The same, but a loader's own ClassNotFoundException is left pending, and where the boot loader finds
// nothing the result is NULL with no exception.
Class *class_try_load(Thread *thread, Loader *loader, const Symbol *name);
// The class for the field type or `V` that starts at `type`.
Class *class_load_type(Thread *thread, Loader *loader, const char *type);
// What the loader has defined or initiated under this name, or NULL. It does not collect.
Class *class_find_loaded(Loader *loader, const Symbol *name);
// Records that the loader sees the class under its name, and returns the class that it sees. A second class
// of one name is a LinkageError, unless the caller would take the first instead.
Class *class_record(Thread *thread, Loader *loader, Class *class, bool takes_earlier);

typedef struct Definition {
    Loader *loader;
    const Symbol *name; // What the class must be called, or NULL. A hidden class takes this name.
    Bytes bytes;
    bool bytes_are_kept; // They are in the loader's arena already.
    bool takes_earlier;  // Threads read the boot path without a lock, and the first to finish wins.
    bool trusted;
    const char *source; // For -verbose:class. May be NULL.
    Handle protection_domain;

    bool hidden;
    bool weak; // A hidden class that may be unloaded before its loader.
    bool privileged;
    Class *nest_host;
    Handle class_data;
} Definition;

// A weak hidden class is kept alive only by its mirror, so the caller must take that before any collection.
Class *class_define(Thread *thread, const Definition *definition);
extern _Atomic uint64_t classes_defined INTERNAL;

// Lays out the fields and methods of a class whose file and supertypes are set.
bool class_lay_out(Thread *thread, Class *class);
// An upper bound on the length of its vtable.
uint32_t class_vtable_bound(const ClassFile *file, const Class *super);

// Gives the class its java.lang.Class, unless that class is not yet loaded.
bool class_create_mirror(Thread *thread, Class *class);
// What Class.getModifiers() gives.
uint16_t class_modifiers(const Class *class);
// The offsets in an entry of InnerClasses (JVMS 4.7.6).
enum { INNER_CLASS = 0, INNER_OUTER = 2, INNER_NAME = 4, INNER_ACCESS = 6, INNER_ENTRY_BYTES = 8 };
// The entry for `inner` in the class's InnerClasses attribute, or NULL.
const uint8_t *class_inner_entry(const Class *class, const Class *inner);

// Neither collects nor fails. `class_primitive` takes void too.
Class *class_primitive(BasicType type);
// Loads the first classes, which need each other.
void classes_bootstrap(Thread *thread);

// Verifies the class and its supertypes, unless that has been done (JVMS 5.4).
bool class_link(Thread *thread, Class *class);

// Access control (JVMS 5.4.4).
#pragma once

#include "core/runtime/library.h"

// It neither collects nor throws.
bool class_is_accessible(const Class *from, const Class *class);

// These throw and return false unless `from` may name the class. The first asks only the security manager,
// about a class that `from` found through `loader`. Both may run Java code.
bool class_check_package(Thread *thread, const Class *from, const Loader *loader, const Class *class);
bool class_check_access(Thread *thread, const Class *from, const Class *class);

// Throws IllegalAccessError and returns false unless `from` may use a member of `holder` that it names
// through the class `named`. It may load the hosts of nests.
bool member_check_access(Thread *thread, Class *from, const Class *named, Class *holder, uint16_t access,
                         const Symbol *name, const Symbol *descriptor);

// A class whose claim to a nest does not hold is its own host. It fails only if the VM runs out of something.
Class *class_nest_host(Thread *thread, Class *class);

// Whether an attribute of `class` that is a list of classes has one of this name.
bool class_list_names(const Class *class, Bytes list, const Symbol *name);

// Looking up fields and methods by name, as the JVM specification lays down. The `lookup_` functions
// neither collect nor throw, and return NULL if they find nothing.
#pragma once

#include "core/runtime/library.h"

// JVMS 5.4.3.2.
Field *lookup_field(const Class *class, const Symbol *name, const Symbol *descriptor);
// In the class and its superclasses only.
Method *lookup_in_classes(const Class *class, const Symbol *name, const Symbol *descriptor);
// JVMS 5.4.3.3 for a class, and 5.4.3.4 for an interface.
Method *lookup_method(const Class *class, const Symbol *name, const Symbol *descriptor);

// Throws IncompatibleClassChangeError and returns false if a method is sought in the wrong kind of type.
bool class_check_kind(Thread *thread, const Class *named, bool wants_interface);

// These resolve a member that the class `from` names through the class `named`: they look it up, check
// access, and impose loader constraints. With a NULL `from` they only look it up. They may collect and throw.
Field *link_field(Thread *thread, Class *from, Class *named, const Symbol *name, const Symbol *descriptor);
Method *link_method(Thread *thread, Class *from, Class *named, const Symbol *name, const Symbol *descriptor);

// What invokespecial in `from` runs for a resolved method (JVMS 6.5). It may throw.
Method *select_special(Thread *thread, const Class *from, Class *named, Method *method);

// The objects of java.lang.reflect that stand for methods, constructors and fields.
#pragma once

#include "core/runtime/library.h"

// A Method or a Constructor, and a Field. They may collect and throw.
Ref reflect_method(Thread *thread, const Method *method);
Ref reflect_field(Thread *thread, const Field *field);

// The other way. Neither collects nor fails.
Method *reflected_method(Ref executable);
Field *reflected_field(Ref field);

// The class of the method that called the caller-sensitive one `depth` frames down, as
// Reflection.getCallerClass has it: frames of reflection and of method handles do not count. The newest
// frame is at depth 0. NULL if there is no such frame. It does not collect.
Class *caller_class(const Thread *thread, uint32_t depth);

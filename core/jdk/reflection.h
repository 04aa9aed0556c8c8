// The objects of java.lang.reflect that stand for methods, constructors and fields.
#pragma once

#include "core/runtime/library.h"

// A Method or a Constructor, and a Field. They may collect and throw.
Ref reflect_method(Thread *thread, const Method *method);
Ref reflect_field(Thread *thread, const Field *field);

// The generic signature among some attributes, or null. It may collect and throw.
Ref reflect_signature(Thread *thread, const ClassFile *file, Attributes attributes);
// Whether not even reflection may change the field.
bool field_is_trusted_final(const Field *field);

// `object_new`, with the checked exceptions that reflection throws for a class that can have no instances.
Ref reflect_new_object(Thread *thread, Class *class);

// What such an object stands for. Neither collects nor fails.
Method *reflected_method(Ref executable);
Field *reflected_field(Ref field);

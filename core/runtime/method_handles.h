// The VM's side of linking java.lang.invoke. The class library does the work, in MethodHandleNatives: for a
// call site it returns an adapter method to call, and an appendix to pass as the last argument.
// Functions that take a thread may run Java code, collect and throw.
#pragma once

#include "core/runtime/library.h"

// JVMS 2.9.3.
bool is_signature_polymorphic(const Class *class, const Symbol *name);
// The linker for a name such as "invokeBasic" and any descriptor. NULL if the name is not a linker's.
Method *linker_method(const Symbol *name, const Symbol *descriptor);

bool link_polymorphic_call(Thread *thread, Class *from, Class *named, const Decoded *call,
                           CallTarget *target);
bool link_call_site(Thread *thread, const Method *from, const Decoded *call, CallTarget *target);

// The class for the field type or `V` that starts at `type`.
Ref mirror_of_type(Thread *thread, Loader *loader, const char *type);
// The classes of a method descriptor's parameters, as a Class[].
Ref parameter_mirrors(Thread *thread, Loader *loader, const Symbol *descriptor);
// The method that a resolved MemberName stands for.
Method *member_name_method(Ref member);

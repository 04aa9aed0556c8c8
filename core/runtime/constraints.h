// Loader constraints (JVMS 5.3.4): where code of two loaders shares a field or method, each class named in
// its descriptor must be the same class to both, now or whenever they come to load it.
#pragma once

#include "core/runtime/library.h"

// Imposes the constraints for a member of `holder` that `user` refers to or overrides. If one is broken
// already it throws LinkageError and returns false.
bool constraints_impose(Thread *thread, const Class *user, const Class *holder, const Symbol *member,
                        const Symbol *descriptor);

// Whether the loader may see this class under its name; if so, that is noted. The caller holds
// `metadata_lock`.
bool constraints_admit(Loader *loader, const Class *class);

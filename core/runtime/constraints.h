// Loader constraints (JVMS 5.3.4): where code of two loaders shares a field or method, each class named in
// its descriptor must be the same class to both, now or whenever they come to load it.
#pragma once

#include "core/runtime/library.h"

// Imposes the constraints for a descriptor. If one is broken already it throws LinkageError, which names
// `member`, and returns false.
bool constraints_impose(Thread *thread, Loader *first, Loader *second, const Symbol *member,
                        const Symbol *descriptor);

// Whether the loader may see this class under its name; if so, that is noted. The caller holds
// `metadata_lock`.
bool constraints_admit(Loader *loader, const Class *class);

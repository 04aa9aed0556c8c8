// Remembering how a symbolic reference resolved. If it failed with a LinkageError, every later attempt must
// fail the same way, and of several threads that race, all must get one answer (JVMS 5.4.3).
#pragma once

#include "core/runtime/library.h"

// An outcome is a pointer to the result, or to a root that holds the error, with its lowest bit set.
typedef void *_Atomic Outcome;

// The result that an outcome holds. If it holds an error, this throws it again and returns NULL.
void *outcome_result(Thread *thread, void *outcome);
// Stores `result`, or the pending error if that is NULL, unless another thread has stored first. Returns
// what `outcome_result` makes of the winner.
void *outcome_settle(Thread *thread, Class *from, Outcome *place, void *result);
// A place for an outcome that has no constant pool entry to itself. `key` is an address in the class file.
Outcome *outcome_place(Class *from, const void *key);

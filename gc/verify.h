// -XX:+VerifyHeap. It finds the roots and follows references by itself, and ends the process at the first
// fault.
//
// Before and after each pause, every reference must lead to an object, and pass the collector's `check_edge`.
// The trace must keep all that was strongly reachable, and afterwards that graph must be the same as before.
#pragma once

#include "gc/collection.h"

// Each charges its time to PHASE_VERIFY.
void verify_before(Collection *collection);
void verify_traced(Collection *collection);
void verify_after(Collection *collection);

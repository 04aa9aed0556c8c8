// Type inference for jsr and ret (JVMS 4.10.2.5).
#pragma once

#include "core/classfile/verifier/verifier.h"

typedef struct Subroutine {
    uint32_t entry;
    VInstruction *exit; // Its one ret, once that has been reached.
} Subroutine;

// Lists the method's subroutines, and gives the working frame its `activity` if there are any.
void subroutines_find(Verifier *verifier);

// These follow a jsr or a ret, given that it has a frame of its own and that this is the working frame.
void subroutines_call(Verifier *verifier, const VInstruction *call);
void subroutines_return(Verifier *verifier, VInstruction *exit);

// The remaining functions are for frames that have `activity`.
size_t subroutines_activity_bytes(const Verifier *verifier);
// Records in the working frame that a local was read or written.
void subroutines_note_use(Verifier *verifier, uint32_t local);
// Returns whether `into` changed.
bool subroutines_merge(const Verifier *verifier, VFrame *into, const VFrame *from);

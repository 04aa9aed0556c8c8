// Choosing the heads of instructions: the one step of translation that depends on the engine.
//
// From the `fuse` level up, each instruction gets the head of the longest superinstruction that starts at it.
// Nothing else in the code changes, so fusing needs no knowledge of branches, sites or exception handlers.
#pragma once

#include "dispatch/ops/decode.h"

// The opcode that the instruction at `word` dispatches on.
Opcode heads_opcode_at(const Code *code, uint32_t word);

// For new code, before any thread can run it.
void heads_set_all(Code *code);
// For an instruction whose operands have just been filled in. Other threads may be running the code.
void heads_resolve(Code *code, uint32_t word, Opcode opcode);
// The head for an opcode, under the selected engine and polling scheme.
uintptr_t heads_for(Opcode opcode);

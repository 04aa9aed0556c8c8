// Choosing the instructions for a bytecode.
#pragma once

#include "dispatch/translate/operands.h"

// Adds the instructions for the bytecodes of `t->block`, and leaves the last in `t->instruction`.
void select_block(Translator *t);

// The part for bytecodes that transfer control, in select_control.c.
void select_branch(Translator *t);
void select_switch(Translator *t);
void select_return(Translator *t);
// Joins a comparison and the branch after it, if they can be. `first` is the fused opcode for IF_EQ.
bool select_compare_and_branch(Translator *t, Opcode first);
// Sends the operands home and goes to a block, without a jump if it comes next and `may_fall` is true.
void select_jump(Translator *t, const Block *target, bool may_fall);

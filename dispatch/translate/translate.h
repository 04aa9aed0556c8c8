// The translator, from bytecode to slot form: instructions that name the slots of a frame.
//
//     flow.c      finds the basic blocks, and which slots hold references on entry to each
//     operands.c  tracks where each value of the operand stack really is
//     select.c    chooses the instructions for each bytecode
//     builder.c   collects them, with their sites and reference maps, into a Code
#pragma once

#include "core/model/class.h"

// Gives the method its code and points its entry there. It neither collects nor loads anything, and any
// thread may call it at any time. Returns NULL, or else the limit that the method exceeds.
const char *translate_method(Method *method);

// Explains a NullPointerException from the bytecode that raised it, in the words that HotSpot uses.
#pragma once

#include "core/classfile/classfile.h"

// Appends what the instruction at `bci` could not do and, if that can be told, what was null. Returns
// false if there is nothing to say, as when the program constructed the exception itself.
bool null_message(Text *message, const ClassFile *file, const MemberInfo *method, uint32_t bci);

// Printing a class file, in the notation of `javap -v -p`. Each function appends to `out`.
//
// The file has passed the parser's format checks. It need not pass the verifier.
#pragma once

#include "core/classfile/bytecode.h"

void print_class_file(Text *out, const ClassFile *file);

// The instruction's name as the class file spells it: "iload_1", "bipush", or "iinc_w" for a wide iinc.
void print_mnemonic(Text *out, const CodeInfo *code, uint32_t bci);
// One instruction on one short line, with what its constant stands for: "getfield Point.x".
void print_instruction_briefly(Text *out, const ClassFile *file, const CodeInfo *code, uint32_t bci);
// What an entry of the constant pool stands for, in full.
void print_constant(Text *out, const ClassFile *file, uint32_t index);

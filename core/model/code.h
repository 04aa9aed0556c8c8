// A translated method, as stack walks and the collector see it. dispatch/ops/formats.h has the layout of
// the instructions themselves.
#pragma once

#include "core/model/class.h"

// Code is a sequence of 8-byte words. Each instruction starts with a head, which the engine in use turns
// into a handler, and goes on with its operands.
struct Instruction {
    _Atomic uintptr_t head;
};

// An instruction that can poll, call or throw: one at which its frame may be looked at.
typedef struct Site {
    uint32_t end; // The word after the instruction.
    uint32_t map; // Where in `maps` its reference map starts: a bit for each slot, as it stands on entry.
    uint32_t bci;
} Site;

// An exception handler, over one run of instructions.
typedef struct Catch {
    uint32_t start;
    uint32_t end;
    uint32_t target;
    uint16_t class_index; // In the method's constant pool; 0 catches everything.
    uint16_t slot;        // Where the handler expects the exception.
} Catch;

struct Code {
    Code *older;
    Method *method;
    const Site *sites; // In the order of their instructions.
    const uint32_t *maps;
    const Catch *catches; // In the order in which they are tried.
    uint32_t site_count;
    uint32_t catch_count;
    uint32_t slot_count; // The frame's size, without its header.
    uint32_t length;     // In words.
    Instruction instructions[];
};

// The translation of `method` that `pc` points into.
const Code *code_containing(const Method *method, const Instruction *pc);
// The site of the instruction that `pc` points at or into.
const Site *code_site(const Code *code, const Instruction *pc);

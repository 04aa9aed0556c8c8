// The interface of a dispatch engine: one of the VM's three kinds of module.
#pragma once

#include "core/model/code.h"

typedef struct Engine {
    const char *name;
    const char *summary;
    // What to put in the head of an instruction with this opcode.
    uintptr_t (*head)(uint32_t opcode);
    // Runs the frame `fp` from `pc`, until it comes to the instruction `leave`.
    void (*run)(Thread *thread, const Instruction *pc, Slot *fp);
    // Optional. The first is given optimised code before any thread runs it, and the second before it is
    // freed.
    void (*compile)(Code *code);
    void (*discard)(Code *code);
} Engine;

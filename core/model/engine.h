// The interface of a dispatch engine: one of the VM's three kinds of module.
#pragma once

#include <ucontext.h>

#include "core/model/code.h"

// The part of an engine that makes machine code.
typedef struct EngineCompiler {
    void (*start)(void);
    // Is given hot code before any thread runs it. It sets `machine` unless it must leave it to be
    // interpreted.
    void (*compile)(Code *code);
    // These two are for code that has `machine`.
    void (*discard)(Code *code);
    void (*print)(Text *text, const Code *code);
    // As `cpu_resume_after_fault`, for compiled code.
    bool (*resume_after_fault)(ucontext_t *context);
    size_t (*used_bytes)(void);
    // The `resume` of a frame that goes over to compiled code in mid-method.
    void (*return_to_interpreter)(void);
} EngineCompiler;

typedef struct Engine {
    const char *name;
    const char *summary;
    // What to put in the head of an instruction with this opcode.
    uintptr_t (*head)(uint32_t opcode);
    // Runs the frame `fp` from `pc`, until it comes to the instruction `leave`.
    void (*run)(Thread *thread, const Instruction *pc, Slot *fp);
    const EngineCompiler *compiler; // NULL for an interpreter.
} Engine;

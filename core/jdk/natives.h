// The methods of the class library that the VM implements itself, without JNI. Each file that has some
// lists them in a table, and natives.c lists the tables.
#pragma once

#include "core/runtime/library.h"
#include "dispatch/ops/opcodes.h"

typedef struct NativeClass {
    const char *name;
    const Native *natives; // Ends in an entry without a name. The first that matches counts.
} NativeClass;

// An entry of a file's table: a class, and its natives.
#define NATIVES_OF(class_name, ...)    \
    {                                  \
        class_name, (const Native[]) { \
            __VA_ARGS__, {0}           \
        }                              \
    }

// The end of an entry whose method is one instruction, which takes the arguments from `first` on.
#define OPERATION(name, first) .shortcut = SHORTCUT_OPERATION, .opcode = OP_##name, .first_operand = (first)
#define ON_CLASS(name, first) .shortcut = SHORTCUT_ON_CLASS, .opcode = OP_##name, .first_operand = (first)

// The parameter lists. Few builtins need both of their parameters.
#define BUILTIN(name) \
    static Slot name(__attribute__((unused)) Thread *thread, __attribute__((unused)) Slot *args)
#define INTRINSIC(name) \
    static bool name(__attribute__((unused)) Thread *thread, __attribute__((unused)) Slot *args)

// For methods such as registerNatives, which have nothing to do in this VM.
Slot native_nothing(Thread *thread, Slot *args);

// Ends an intrinsic that has done its work.
ALWAYS_INLINE bool yields(Slot *args, Slot result) {
    args[0] = result;
    return true;
}

// The one class outside the boot loader that has natives: the marks of a workload's iterations.
#define PROBE_CLASS "cupper/probe/Iteration"

void natives_start(void);

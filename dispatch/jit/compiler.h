// The JIT: slot form in, machine code out, in one pass.
//
// It copies a stencil for each instruction. Whatever is rare it leaves to the interpreter: compiled code
// writes its registers back and jumps to the instruction's handler in the tail-call engine. The interpreter
// goes on until it meets a head that leads back into compiled code, as those after calls and at loops do.
#pragma once

#include "dispatch/jit/registers.h"
#include "dispatch/optimize/outline.h"

// An instruction whose head is to lead into the compiled code, where no slot is in a register.
typedef struct Entrance {
    uint32_t word;
    Label label;
} Entrance;

// The two ends of a Diversion.
typedef struct DiversionLabels {
    Label from;
    Label to;
} DiversionLabels;

typedef VECTOR(DiversionLabels) DiversionList;

// What the compiler keeps for a region.
typedef struct Arrival {
    Label label;
    bool is_settled; // The cache that all ways in must bring has been chosen.
    bool is_entrance;
    Cache cache;
} Arrival;

typedef struct Compiler {
    const Code *code;
    const Outline *outline;
    Assembler assembler;
    Registers registers;
    Arrival *arrivals;
    uint64_t *spare; // A set of slots.
    bool caches_slots;
    Label entry; // Where compiled code calls it.
    VECTOR(Entrance) entrances;
    DiversionList faults;
    DiversionList patches;
} Compiler;

// Fills in the assembler and the lists. `code`, `outline` and `caches_slots` are set, and the rest is zeroed.
void compile_code(Compiler *compiler, Arena *arena);

// copying.c

// The stencil to use for an instruction, given where its operands are now. NULL if it has none.
const Stencil *stencil_for(const Compiler *compiler, const Op *op);
// Gets the operands and other registers ready, and fills in the register that each of the stencil's stands
// for.
void stencil_assign(Compiler *compiler, const Stencil *stencil, const Op *op, Register *names);
// `taken` is where a branch goes.
void stencil_copy(Compiler *compiler, const Stencil *stencil, const Op *op, const Register *names,
                  Label taken);
// Writes back a cache, and jumps to the instruction's handler in the interpreter.
void leave_to_interpreter(Compiler *compiler, Cache cache, const Op *op);

// linkage.c

// The code that the method starts with. The interpreter comes in at its first byte, and compiled code at
// `entry`.
void linkage_enter(Compiler *compiler);
// These three finish the stencils that leave by EXIT_CALLING, EXIT_RETURNING and EXIT_ELSEWHERE.
void linkage_call(Compiler *compiler, const Op *op);
void linkage_return(Compiler *compiler);
void linkage_jump_to_head(Compiler *compiler);
// Makes a call through a pointer, at which no register holds a slot.
void linkage_call_c(Compiler *compiler, const X86 *call);
// Gives the linkage the head of an instruction that returns slot 0.
void linkage_start(uintptr_t head);
void linkage_return_to_interpreter(void);

// loops.c

// The cache for the head of a loop, which is first entered with `entering`.
Cache plan_loop(const Compiler *compiler, const Region *head, const Cache *entering);

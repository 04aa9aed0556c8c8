// The build's tool that turns the object file of stencils.c into tables of stencils, as C.
#pragma once

#include <stdio.h>

#include "core/base/log.h"
#include "core/base/vector.h"
#include "dispatch/jit/stencil.h"

// object_file.c

typedef struct Relocation {
    uint64_t offset;
    uint32_t type;
    int64_t addend;
    const char *symbol;
    const uint8_t *data; // The symbol's contents, if it is a constant of the object file's own.
    size_t data_bytes;
} Relocation;

typedef struct Function {
    const char *name;
    uint64_t start;
    uint64_t end;
} Function;

// The addresses of a Diversion.
typedef struct Detour {
    uint64_t from;
    uint64_t to;
} Detour;

typedef VECTOR(Detour) Detours;

typedef struct ObjectFile {
    const uint8_t *text;
    VECTOR(Function) functions;
    VECTOR(Relocation) relocations;
    Detours faults;
    Detours patches;
} ObjectFile;

ObjectFile object_file_read(const char *path);

// decode.c

enum { MOST_STEPS = EXIT_ONWARD - 1, NO_STEP = -1 };

// A part while it is being worked on. Steps stay where they are, and one that is removed is only marked.
typedef struct Step {
    Part part;
    uint64_t address;
    int target; // A step or an exit, or NO_STEP.
    int fault_target;
    bool is_removed;
} Step;

typedef struct Draft {
    const char *name;
    Step steps[MOST_STEPS];
    int count;
    ResultKind result;
    const char *obstacle; // Why it cannot be a stencil, or NULL.
} Draft;

// What a step does to registers. The flags count as the stack pointer, which no stencil uses.
#define FLAGS ONLY(RSP)
typedef struct Effects {
    RegisterSet reads;
    RegisterSet writes;
    RegisterSet kills; // Written whole, whatever they held.
} Effects;

void draft_decode(Draft *draft, const ObjectFile *file, const Function *function);
Effects step_effects(const Step *step);
void step_print(FILE *out, const Step *step);

ALWAYS_INLINE bool is_opcode(const X86 *x86, uint8_t opcode) {
    return x86->escape == 0 && x86->prefixes[0] == 0 && x86->opcode == opcode;
}

ALWAYS_INLINE bool is_call(const X86 *x86) {
    return is_opcode(x86, X86_CALL) || x86_is_indirect_call(x86);
}

// Writes `stencil_symbols`, with all that drafts have referred to.
void symbols_write(FILE *out);

// flow.c

// The steps or exits that can come after one. Returns how many.
int step_successors(const Draft *draft, int index, int successors[2]);
// Shortens chains of jumps, and removes what cannot be reached and what computes something unused.
void draft_tidy(Draft *draft);
int draft_ways_into(const Draft *draft, int index);
// Whether what a register holds at the start, or after a step, may be read. It is given as a set.
bool draft_reads_at_start(const Draft *draft, RegisterSet reg);
bool draft_is_live_after(const Draft *draft, int index, RegisterSet reg);
// Whether, on some path, `operand` is needed after `result` has been written.
bool draft_needs_after_writing(const Draft *draft, Register operand, Register result);

// fold.c

// Puts holes into the instructions that use them, and sums into addresses.
void draft_fold(Draft *draft);

// Every handler, as the engines include them: a function `run_NAME` for each opcode.
#pragma once

#include "dispatch/ops/arithmetic.h"
#include "dispatch/ops/arrays.h"
#include "dispatch/ops/branches.h"
#include "dispatch/ops/calls.h"
#include "dispatch/ops/fields.h"
#include "dispatch/ops/moves.h"
#include "dispatch/ops/objects.h"
#include "dispatch/ops/raw.h"
#include "dispatch/ops/speculation.h"

#define X(name, Format, handler, ...)                                 \
    ALWAYS_INLINE void run_##name(Machine *m) {                       \
        handler(m, (const Format *)m->pc __VA_OPT__(, ) __VA_ARGS__); \
    }
OPCODES(X)
#undef X

ALWAYS_INLINE void run_leave(Machine *m) {
    (void)m;
}

// A superinstruction is its parts, one after another for as long as each goes straight on. The parts stay
// in the code as they were, so a branch or a slow path may come back to any of them.
#define X(name, a, b, c, d)                     \
    ALWAYS_INLINE void run_##name(Machine *m) { \
        run_##a(m);                             \
        if (m->went_on) run_##b(m);             \
        if (m->went_on) run_##c(m);             \
        if (m->went_on) run_##d(m);             \
    }
SUPERINSTRUCTIONS(X)
#undef X

// The order in which engines lay their handlers out. dispatch/engines/shuffle builds a VM with another.
#ifndef HANDLERS_IN_ORDER
#define HANDLERS_IN_ORDER ALL_OPCODES
#endif

// The compiler lays out the labels of one function by their numbers, so engines number them in that order.
// Unless it is shuffled, a handler's place is its opcode.
enum {
    PLACE_leave,
#define X(name, ...) PLACE_##name,
    HANDLERS_IN_ORDER(X)
#undef X
};

ALWAYS_INLINE uint32_t place_of(uint32_t opcode) {
#define X(name, ...) [OP_##name] = PLACE_##name,
    static const uint16_t places[OPCODE_COUNT] = {ALL_OPCODES(X)};
#undef X
    return opcode < OPCODE_COUNT ? places[opcode] : TESTING_FIRST(places[opcode - OPCODE_COUNT]);
}

ALWAYS_INLINE bool is_flagged(const Machine *m) {
    return must_stop(m, POLL_THREAD_FLAG);
}

// What an engine does, in place of an instruction whose test has found the thread's flag set.
ALWAYS_INLINE Machine answer_flag(Machine m) {
    m.head = 0;
    redirect(&m, poll_between_instructions);
    return m;
}

// The label costs nothing, and names the handler for profilers and disassemblers. It also claims to need and
// change the Machine in four fixed registers. Otherwise the compiler would move them about from one handler
// to the next, or work out addresses from them in advance and spill those.
#define RUN_HANDLER(machine, name)                                                                  \
    do {                                                                                            \
        register const Instruction *at __asm__(CPU_MACHINE_REGISTER_0) = (machine).pc;              \
        register Slot *frame __asm__(CPU_MACHINE_REGISTER_1) = (machine).fp;                        \
        register Thread *self __asm__(CPU_MACHINE_REGISTER_2) = (machine).thread;                   \
        register char *base __asm__(CPU_MACHINE_REGISTER_3) = (machine).heap;                       \
        __asm__ volatile("op_" #name ".%=:" : "+r"(at), "+r"(frame), "+r"(self), "+r"(base));       \
        (machine) = (Machine){.pc = at, .fp = frame, .slots = frame, .thread = self, .heap = base}; \
        run_##name(&(machine));                                                                     \
    } while (0)

// Everything that depends on the processor.
#pragma once

#include <ucontext.h>

#include "core/base/util.h"

#if defined(__x86_64__)
#define CPU_MULTIARCH "x86_64-linux-gnu"
#define CPU_HAS_JIT 1
// The first four argument registers of the preserve_none convention, which C functions preserve.
#define CPU_MACHINE_REGISTER_0 "r12"
#define CPU_MACHINE_REGISTER_1 "r13"
#define CPU_MACHINE_REGISTER_2 "r14"
#define CPU_MACHINE_REGISTER_3 "r15"
#define CPU_TABLE_REGISTER "rbx" // One more that they preserve.
#define CPU_RELAX "pause"
#define CPU_TOUCH "testl %%eax, %[place]"
// `test $distance, %eax`, which becomes `jmp distance` if its first byte changes.
#define CPU_IDLE_JUMP ".byte 0xA9; .long %l[diverted] - . - 4"
#define CPU_TOUCH_CLOBBERS "cc"
#define CPU_CONTEXT_PC(context) ((context)->uc_mcontext.gregs[REG_RIP])
#define CPU_INTEGER_REGISTERS 6
#define CPU_EACH_INTEGER_REGISTER(X) X(0), X(1), X(2), X(3), X(4), X(5)
#elif defined(__aarch64__)
#define CPU_MULTIARCH "aarch64-linux-gnu"
#define CPU_HAS_JIT 0
#define CPU_MACHINE_REGISTER_0 "x20"
#define CPU_MACHINE_REGISTER_1 "x21"
#define CPU_MACHINE_REGISTER_2 "x22"
#define CPU_MACHINE_REGISTER_3 "x23"
#define CPU_TABLE_REGISTER "x24"
#define CPU_RELAX "isb"
#define CPU_TOUCH "ldr wzr, %[place]"
#define CPU_IDLE_JUMP "nop"
#define CPU_TOUCH_CLOBBERS "cc"
#define CPU_CONTEXT_PC(context) ((context)->uc_mcontext.pc)
#define CPU_INTEGER_REGISTERS 8
#define CPU_EACH_INTEGER_REGISTER(X) X(0), X(1), X(2), X(3), X(4), X(5), X(6), X(7)
#else
#error "Cupper runs on x86-64 and AArch64"
#endif

// Tells the processor that this is a spin loop.
ALWAYS_INLINE void cpu_relax(void) {
    __asm__ volatile(CPU_RELAX);
}

// Fetches a cache line for this processor alone. For x86-64 the compiler would fetch it only to be read.
ALWAYS_INLINE void cpu_prefetch_to_write(const void *address) {
#ifdef __x86_64__
    __asm__("prefetchw (%0)" : : "r"(address));
#else
    __builtin_prefetch(address, 1);
#endif
}

// An instruction from which control can be diverted, and the place that it then goes to.
typedef struct Diversion {
    int32_t from;
    int32_t to;
} Diversion;

// Lists the instruction in a section, where each offset is counted from its own field. The compiler takes it
// for a branch, so both paths find their values.
#define CPU_DIVERTIBLE(instruction, section, ...)     \
    __asm__ goto("1: " instruction "\n"               \
                 ".pushsection " section ", \"aR\"\n" \
                 ".balign 4\n"                        \
                 ".long 1b - ., %l[diverted] - .\n"   \
                 ".popsection"                        \
                 :                                    \
                 : __VA_ARGS__                        \
                 : "memory", CPU_TOUCH_CLOBBERS       \
                 : diverted);                         \
    return false;                                     \
    diverted:                                         \
    return true

ALWAYS_INLINE uintptr_t cpu_listed_address(const int32_t *field) {
    return (uintptr_t)field + (uintptr_t)(intptr_t)*field;
}

// A bare load from `place`, and no test. It yields true only if the load faulted and the signal handler
// called `cpu_resume_after_fault`.
ALWAYS_INLINE bool cpu_load_faults(const void *place) {
    CPU_DIVERTIBLE(CPU_TOUCH, "fault_fixups", [place] "m"(*(const int32_t *)place));
}

// For a signal handler. Returns false if the fault was not in a `cpu_load_faults`.
bool cpu_resume_after_fault(ucontext_t *context);

// An instruction that does nothing. It yields true only while `cpu_patch` has made a jump of it.
ALWAYS_INLINE bool cpu_is_patched(void) {
    CPU_DIVERTIBLE(CPU_IDLE_JUMP, "patch_sites", );
}

// Makes the change with one store, so other threads may be running the code. `writable` maps the same memory.
void cpu_patch(const uint8_t *code, uint8_t *writable, Diversion site, bool jumps);

// Calling a C function whose prototype is known only at run time. Both processors pass integers and
// floating-point values in separate registers, each in order, and what is left over in 8-byte words of the
// stack. A callee ignores the arguments that it does not expect, so one prototype serves for all.
enum {
    CPU_FLOAT_REGISTERS = 8,
    CPU_STACK_WORDS = 8,
    // The order of the words that `cpu_call` takes.
    CPU_FIRST_FLOAT = CPU_INTEGER_REGISTERS,
    CPU_FIRST_STACKED = CPU_FIRST_FLOAT + CPU_FLOAT_REGISTERS,
    CPU_CALL_WORDS = CPU_FIRST_STACKED + CPU_STACK_WORDS,
};

// A value narrower than a word is in its low bits.
typedef union CallWord {
    uint64_t integer;
    double floating;
} CallWord;

#define CPU_EIGHT(X) X(0), X(1), X(2), X(3), X(4), X(5), X(6), X(7)
#define CPU_WORD_TYPE(index) uint64_t
#define CPU_FLOAT_TYPE(index) double
#define CPU_CALL_TYPES \
    CPU_EACH_INTEGER_REGISTER(CPU_WORD_TYPE), CPU_EIGHT(CPU_FLOAT_TYPE), CPU_EIGHT(CPU_WORD_TYPE)
#define CPU_INTEGER(index) words[index].integer
#define CPU_FLOAT(index) words[CPU_FIRST_FLOAT + (index)].floating
#define CPU_STACKED(index) words[CPU_FIRST_STACKED + (index)].integer
#define CPU_CALL_VALUES CPU_EACH_INTEGER_REGISTER(CPU_INTEGER), CPU_EIGHT(CPU_FLOAT), CPU_EIGHT(CPU_STACKED)

// The prototype is wrong on purpose, so the sanitizer must not check it.
__attribute__((no_sanitize("function"))) ALWAYS_INLINE CallWord cpu_call(void *function,
                                                                         const CallWord words[CPU_CALL_WORDS],
                                                                         bool returns_floating) {
    if (returns_floating)
        return (CallWord){.floating = ((double (*)(CPU_CALL_TYPES))function)(CPU_CALL_VALUES)};
    return (CallWord){.integer = ((uint64_t (*)(CPU_CALL_TYPES))function)(CPU_CALL_VALUES)};
}

// Everything that depends on the processor.
#pragma once

#include <ucontext.h>

#include "core/base/util.h"

#if defined(__x86_64__)
#define CPU_RELAX "pause"
#define CPU_TOUCH "testl %%eax, %[place]"
#define CPU_TOUCH_CLOBBERS "cc"
#define CPU_CONTEXT_PC(context) ((context)->uc_mcontext.gregs[REG_RIP])
#elif defined(__aarch64__)
#define CPU_RELAX "isb"
#define CPU_TOUCH "ldr wzr, %[place]"
#define CPU_TOUCH_CLOBBERS "cc"
#define CPU_CONTEXT_PC(context) ((context)->uc_mcontext.pc)
#else
#error "Cupper runs on x86-64 and AArch64"
#endif

// Tells the processor that this is a spin loop.
ALWAYS_INLINE void cpu_relax(void) {
    __asm__ volatile(CPU_RELAX);
}

// Where a load that may fault is, and where to go on if it does. Each is counted from its own field.
typedef struct FaultFixup {
    int32_t load;
    int32_t resume;
} FaultFixup;

// A bare load from `place`, and no test. It yields true only if the load faulted and the signal handler
// called `cpu_resume_after_fault`. The compiler takes it for a branch, so both paths find their values.
ALWAYS_INLINE bool cpu_load_faults(const void *place) {
    __asm__ goto("1: " CPU_TOUCH "\n"
                 ".pushsection fault_fixups, \"aR\"\n"
                 ".balign 4\n"
                 ".long 1b - ., %l[faulted] - .\n"
                 ".popsection"
                 :
                 : [place] "m"(*(const int32_t *)place)
                 : "memory", CPU_TOUCH_CLOBBERS
                 : faulted);
    return false;
faulted:
    return true;
}

// For a signal handler. Returns false if the fault was not in a `cpu_load_faults`.
bool cpu_resume_after_fault(ucontext_t *context);

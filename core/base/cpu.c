#include "core/base/cpu.h"

// The linker marks both ends of the section that `cpu_load_faults` fills.
extern const FaultFixup fixups_start[] __asm__("__start_fault_fixups") __attribute__((weak));
extern const FaultFixup fixups_end[] __asm__("__stop_fault_fixups") __attribute__((weak));

static uintptr_t address_in(const int32_t *field) {
    return (uintptr_t)field + (uintptr_t)(intptr_t)*field;
}

bool cpu_resume_after_fault(ucontext_t *context) {
    for (const FaultFixup *fixup = fixups_start; fixup < fixups_end; fixup++) {
        if (address_in(&fixup->load) != (uintptr_t)CPU_CONTEXT_PC(context)) continue;
        CPU_CONTEXT_PC(context) = (__typeof__(CPU_CONTEXT_PC(context)))address_in(&fixup->resume);
        return true;
    }
    return false;
}

#include "core/base/cpu.h"

// The linker marks both ends of the section that `cpu_load_faults` fills.
extern const Diversion fixups_start[] __asm__("__start_fault_fixups") __attribute__((weak));
extern const Diversion fixups_end[] __asm__("__stop_fault_fixups") __attribute__((weak));

bool cpu_resume_after_fault(ucontext_t *context) {
    for (const Diversion *fixup = fixups_start; fixup < fixups_end; fixup++) {
        if (cpu_listed_address(&fixup->from) != (uintptr_t)CPU_CONTEXT_PC(context)) continue;
        CPU_CONTEXT_PC(context) = (__typeof__(CPU_CONTEXT_PC(context)))cpu_listed_address(&fixup->to);
        return true;
    }
    return false;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the atomic store writes through it.
void cpu_patch(const uint8_t *code, uint8_t *writable, Diversion site, bool jumps) {
#if defined(__x86_64__)
    (void)code;
    __atomic_store_n(writable + site.from, jumps ? 0xE9 : 0xA9, __ATOMIC_RELAXED);
#else
    uint32_t branch = 0x14000000U | ((uint32_t)((site.to - site.from) / 4) & 0x3FFFFFFU);
    __atomic_store_n((uint32_t *)(writable + site.from), jumps ? branch : 0xD503201FU, __ATOMIC_RELAXED);
    __builtin___clear_cache((char *)code + site.from, (char *)code + site.from + sizeof branch);
#endif
}

// The JIT: hot code becomes machine code, made by copying and patching the handlers' own. It starts out in
// the tail-call engine, and keeps that engine's registers and frames. So a head may be a handler or a way
// into compiled code, and neither side knows which it is jumping to.

#include "core/base/cpu.h"
#include "core/base/options.h"
#include "dispatch/dispatch.h"
#include "dispatch/jit/code_cache.h"
#include "dispatch/jit/compiler.h"
#include "dispatch/jit/listing.h"
#include "threads/safepoint.h"

#define DEFAULT_CACHE_BYTES (240 * MB)

extern const Engine tail_call_engine;

typedef struct MachineCode {
    const uint8_t *start;
    size_t bytes;
    PatchSites patches;
    size_t fault_count;
    Diversion diversions[]; // The faults, and then the patches.
} MachineCode;

static void jit_start(void) {
    linkage_start(tail_call_engine.head(OP_return_value));
    code_cache_start(options.code_cache != 0 ? options.code_cache : DEFAULT_CACHE_BYTES);
}

static uintptr_t jit_head(uint32_t opcode) {
    return tail_call_engine.head(opcode);
}

// Compiled code uses the one register that a handler would preserve.
__attribute__((naked)) static void run_preserving_rbp(Thread *thread, const Instruction *pc, Slot *fp,
                                                      void (*run)(Thread *, const Instruction *, Slot *)) {
    __asm__("push %rbp; .cfi_def_cfa_offset 16; .cfi_offset %rbp, -16\n"
            "call *%rcx\n"
            "pop %rbp; .cfi_def_cfa_offset 8; ret");
}

static void jit_run(Thread *thread, const Instruction *pc, Slot *fp) {
    run_preserving_rbp(thread, pc, fp, tail_call_engine.run);
}

// Returns the end of what it has written.
static Diversion *place_diversions(const Assembler *assembler, const DiversionList *list, Diversion *out) {
    vector_each(labels, list) *out++ = (Diversion){(int32_t)assembler_label_offset(assembler, labels->from),
                                                   (int32_t)assembler_label_offset(assembler, labels->to)};
    return out;
}

static MachineCode *install(Compiler *compiler, Code *code) {
    Assembler *assembler = &compiler->assembler;
    size_t bytes = assembler_size(assembler);
    const uint8_t *start = code_cache_take(bytes);
    if (start == NULL) return NULL;
    memcpy(code_cache_writable(start), assembler_finish(assembler, start), bytes);
    MachineCode *machine = memory_allocate(
        sizeof(MachineCode) + (compiler->faults.count + compiler->patches.count) * sizeof(Diversion));
    Diversion *patches = place_diversions(assembler, &compiler->faults, machine->diversions);
    place_diversions(assembler, &compiler->patches, patches);
    *machine = (MachineCode){start,
                             bytes,
                             {.writable = code_cache_writable(start),
                              .code = start,
                              .sites = patches,
                              .count = compiler->patches.count},
                             compiler->faults.count};
    if (machine->patches.count > 0) polling_scheme->add_sites(&machine->patches);
    // Of two entrances to one instruction, the first is the one that falls through.
    for (size_t i = compiler->entrances.count; i-- > 0;) {
        const Entrance *entrance = &compiler->entrances.items[i];
        code->instructions[entrance->word].head =
            (uintptr_t)start + assembler_label_offset(assembler, entrance->label);
    }
    if (code->opcodes[0] != OP_try_intrinsic)
        code->machine_entry = start + assembler_label_offset(assembler, compiler->entry);
    if (options.perf_map) listing_tell_perf(code, start, bytes);
    return machine;
}

static void jit_compile(Code *code) {
    Arena arena = PRIVATE_ARENA;
    Compiler compiler = {.code = code,
                         .outline = outline_make(code, 0, true, &arena),
                         .caches_slots = translation > TRANSLATE_PLAIN};
    if (compiler.outline != NULL) {
        compile_code(&compiler, &arena);
        code->machine = install(&compiler, code);
    }
    assembler_free(&compiler.assembler);
    vector_free(&compiler.entrances);
    vector_free(&compiler.faults);
    vector_free(&compiler.patches);
    arena_release(&arena);
}

static void jit_discard(Code *code) {
    if (code->machine->patches.count > 0) polling_scheme->remove_sites(&code->machine->patches);
    code_cache_give_back(code->machine->start, code->machine->bytes);
    free(code->machine);
}

static void jit_print(Text *text, const Code *code) {
    listing_disassemble(text, code->machine->start, code->machine->bytes);
}

static bool jit_resume_after_fault(ucontext_t *context) {
    uintptr_t pc = (uintptr_t)CPU_CONTEXT_PC(context);
    if (!code_cache_contains(pc)) return false;
    const Method *method = frame_header((Slot *)context->uc_mcontext.gregs[REG_R13])->method;
    for (const Code *code = method->code; code != NULL; code = code->older) {
        const MachineCode *machine = code->machine;
        for (size_t i = 0; machine != NULL && i < machine->fault_count; i++) {
            if ((uintptr_t)machine->start + (uintptr_t)machine->diversions[i].from != pc) continue;
            CPU_CONTEXT_PC(context) = (greg_t)(machine->start + machine->diversions[i].to);
            return true;
        }
    }
    return false;
}

const Engine jit_engine = {
    .name = "jit",
    .summary = "hot code becomes machine code, copied and patched from the handlers",
    .head = jit_head,
    .run = jit_run,
    .compiler =
        &(const EngineCompiler){jit_start, jit_compile, jit_discard, jit_print, jit_resume_after_fault,
                                code_cache_used_bytes, linkage_return_to_interpreter},
};

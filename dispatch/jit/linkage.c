// Calls and returns between compiled methods.
//
// They are the processor's own, so that it predicts returns, and the result comes back in RAX. But a callee
// at once pops its return address into its frame's header, and pushes it again only to return. So the machine
// stack never grows, and the interpreter may take over any frame and pop it in its own way, as deoptimisation
// and exceptions have it do. That costs no more than some wrongly predicted returns.

#include "core/model/frame.h"
#include "dispatch/jit/compiler.h"

enum { X86_PUSH = 0x50, X86_POP = 0x58, X86_POP_MEMORY = 0x8F, X86_RETURN = 0xC3, X86_INDIRECT = 0xFF };
// The digits that tell the indirect instructions apart.
enum { CALL_THROUGH = DIGIT + 2, JUMP_THROUGH = DIGIT + 4, PUSH_FROM = DIGIT + 6 };

#define RESUME_OFFSET ((int32_t)offsetof(FrameHeader, resume) - (int32_t)sizeof(FrameHeader))

__attribute__((used)) static Return return_first_slot;

void linkage_start(uintptr_t head) {
    return_first_slot.base.head = head;
}

// What stands for the caller, when the interpreter or C code has made the call. The interpreter pops the
// frame.
__attribute__((naked)) void linkage_return_to_interpreter(void) {
    __asm__("mov %rax, (%r13); lea return_first_slot(%rip), %r12; jmp *(%r12)");
}

static void add(Compiler *compiler, uint8_t opcode, Form form, Register reg, Register base,
                int32_t displacement) {
    assembler_add(&compiler->assembler, &(X86){.opcode = opcode,
                                               .form = form,
                                               .reg = reg,
                                               .base = base,
                                               .index = NO_REGISTER,
                                               .is_wide = opcode == X86_LEA,
                                               .displacement = displacement});
}

void linkage_enter(Compiler *compiler) {
    static const X86 call = {
        .opcode = X86_CALL, .form = FORM_JUMP, .reg = NO_REGISTER, .base = NO_REGISTER, .index = NO_REGISTER};
    Assembler *assembler = &compiler->assembler;
    compiler->entry = assembler_label(assembler);
    assembler_add_reference(assembler, &call, compiler->entry, NULL);
    assembler_jump(assembler, 0, (const void *)linkage_return_to_interpreter);
    assembler_bind(assembler, compiler->entry);
    add(compiler, X86_POP_MEMORY, FORM_MEMORY, DIGIT, FRAME_REGISTER, RESUME_OFFSET);
}

void linkage_call(Compiler *compiler, const Op *op) {
    add(compiler, X86_INDIRECT, FORM_DIRECT, CALL_THROUGH, RAX, 0);
    add(compiler, X86_LEA, FORM_MEMORY, FRAME_REGISTER, FRAME_REGISTER,
        -((const Call *)op->at)->frame * (int32_t)sizeof(Slot));
}

void linkage_return(Compiler *compiler) {
    add(compiler, X86_INDIRECT, FORM_MEMORY, PUSH_FROM, FRAME_REGISTER, RESUME_OFFSET);
    add(compiler, X86_RETURN, FORM_PLAIN, NO_REGISTER, NO_REGISTER, 0);
}

void linkage_jump_to_head(Compiler *compiler) {
    add(compiler, X86_INDIRECT, FORM_MEMORY, JUMP_THROUGH, PC_REGISTER, 0);
}

// The push aligns the stack.
void linkage_call_c(Compiler *compiler, const X86 *call) {
    add(compiler, X86_PUSH, FORM_IN_OPCODE, NO_REGISTER, RCX, 0);
    assembler_add(&compiler->assembler, call);
    add(compiler, X86_POP, FORM_IN_OPCODE, NO_REGISTER, RCX, 0);
}

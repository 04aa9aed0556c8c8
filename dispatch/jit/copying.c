// Copying one stencil, and patching its registers, constants and jumps.

#include <string.h>

#include "core/base/log.h"
#include "dispatch/heads.h"
#include "dispatch/jit/compiler.h"

enum { LOOKAHEAD = 16, XOR_XMM = 0x57 };

// Whether the next use of an instruction's result, if that is soon, wants a floating-point register.
static bool feeds_floating(const Compiler *compiler, const Op *definition) {
    Op op = *definition;
    for (int count = 0;
         count < LOOKAHEAD && op.next < compiler->code->length && !op_has(op.opcode, ENDS | CALLS); count++) {
        op = op_at(compiler->code, op.next);
        for (uint32_t i = 0; i < MIN(op.read_count, 2); i++) {
            if (op.reads[i] == *definition->result)
                return stencils[op.opcode][0].operands[i] == operand_registers[i][1];
        }
    }
    return false;
}

const Stencil *stencil_for(const Compiler *compiler, const Op *op) {
    Opcode opcode = op->opcode - (op_has(op->opcode, CALLS) ? op_last_variant(op->opcode) : 0);
    const Stencil *stencil = &stencils[opcode][((op->flags & OPCODE_NOT_NULL) != 0 ? STENCIL_NOT_NULL : 0) |
                                               ((op->flags & OPCODE_IN_BOUNDS) != 0 ? STENCIL_IN_BOUNDS : 0)];
    if (stencil->parts == NULL || (op->flags & OPCODE_UNRESOLVED) != 0) return NULL;
    if (stencil[STENCIL_FLOATING].parts == NULL) return stencil;
    Register stored = op->result != NULL ? NO_REGISTER : cache_find(&compiler->registers.cache, op->reads[0]);
    bool is_floating =
        op->result != NULL ? feeds_floating(compiler, op) : stored != NO_REGISTER && is_xmm(stored);
    return is_floating ? stencil + STENCIL_FLOATING : stencil;
}

// The register of an operand that is not needed afterwards, if the stencil allows that to be the result's.
static Register shared_register(const Compiler *compiler, const Stencil *stencil, const Op *op,
                                const Register *names) {
    const uint64_t *live = outline_live(compiler->outline, op->next);
    for (uint32_t i = 0; stencil->may_share != 0 && i < MIN(op->read_count, MOST_OPERANDS); i++) {
        bool is_free = op->reads[i] == *op->result || !set_has(live, op->reads[i]);
        for (uint32_t k = 0; k < op->read_count; k++)
            is_free &= op->reads[k] != op->reads[i] || (stencil->may_share >> k & 1) != 0;
        if (is_free) return names[stencil->operands[i]];
    }
    return NO_REGISTER;
}

static Register result_register(Compiler *compiler, const Stencil *stencil, const Op *op,
                                const Register *names) {
    Registers *registers = &compiler->registers;
    bool is_floating = stencil->result != RESULT_BITS;
    Register home = registers->homes[*op->result];
    Register shared = shared_register(compiler, stencil, op, names);
    bool is_home_free =
        (registers->reserved & ~registers->cache.occupied & ~registers->locked & ONLY(home)) != 0 &&
        is_xmm(home) == is_floating;
    return shared != NO_REGISTER && !is_home_free ? shared : registers_take(registers, is_floating, home);
}

void stencil_assign(Compiler *compiler, const Stencil *stencil, const Op *op, Register *names) {
    Registers *registers = &compiler->registers;
    for (Register reg = RAX; reg <= NO_REGISTER; reg++) names[reg] = reg;
    registers->locked = 0;
    if (stencil->clobbered != 0) registers_vacate(registers, stencil->clobbered);
    RegisterSet given = 0;
    for (uint32_t i = 0; i < MOST_OPERANDS; i++) {
        Register own = stencil->operands[i];
        if (own == NO_REGISTER) continue;
        Register reg = registers_load(registers, op->reads[i], is_xmm(own));
        names[own] =
            stencil->changes_operands && (given & ONLY(reg)) != 0 ? registers_duplicate(registers, reg) : reg;
        given |= ONLY(reg);
    }
    for (RegisterSet left = stencil->temporaries; left != 0; left &= left - 1) {
        Register own = (Register)__builtin_ctz(left);
        names[own] = registers_take(registers, is_xmm(own), RAX);
    }
    if (stencil->result != RESULT_NONE)
        names[result_registers[stencil->result != RESULT_BITS]] =
            result_register(compiler, stencil, op, names);
}

void leave_to_interpreter(Compiler *compiler, Cache cache, const Op *op) {
    cache_write_back(&compiler->assembler, &cache, NULL);
    assembler_set(&compiler->assembler, PC_REGISTER, (uintptr_t)op->at);
    if ((op->flags & OPCODE_UNRESOLVED) != 0) return linkage_jump_to_head(compiler);
    assembler_jump(&compiler->assembler, 0, (const void *)heads_for(op->opcode));
}

// A call's stencil is that of one without arguments, and finds the return address by that one's length.
static int64_t own_address(const Op *op) {
    return (intptr_t)op->at +
           (op_has(op->opcode, CALLS) ? (intptr_t)(call_bytes(op->read_count) - call_bytes(0)) : 0);
}

static int64_t hole_value(Hole hole, const Op *op) {
    const void *place = (const char *)op->at + hole.offset;
    switch (hole.factor == 0 ? -1 : hole.bytes) {
    case -1: return 0;
    case 0: return own_address(op);
    case 2:
        return hole.factor * (hole.is_signed ? (int64_t)*(const int16_t *)place : *(const uint16_t *)place);
    case 4:
        return hole.factor * (hole.is_signed ? (int64_t)*(const int32_t *)place : *(const uint32_t *)place);
    default: return *(const int64_t *)place;
    }
}

// Where the result shares its operand's register, the compiler's copy of the one to the other is not needed.
// A copy of 32 bits also clears the upper half, but so does a 32-bit instruction after it.
static bool is_idle_copy(const Part *part, const X86 *x) {
    if (x->form != FORM_DIRECT || x->reg != x->base) return false;
    if (x->escape != 0) return x->opcode == 0x28;
    const X86 *next = &part[1].x86;
    return x->opcode == X86_STORE &&
           (x->is_wide || (next->form == FORM_DIRECT && next->base == part->x86.base && next->escape == 0 &&
                           !next->is_wide && next->prefixes[0] == 0 && x86_is_update(next)));
}

// Conversions and square roots write only a part of their register, and so would wait for whatever had it
// last.
static bool keeps_upper_half(const X86 *x) {
    return x->escape != 0 && (x->opcode == 0x2A || x->opcode == 0x51 || x->opcode == 0x5A) &&
           x->reg != x->base;
}

typedef struct Copy {
    Compiler *compiler;
    const Op *op;
    const Register *names;
    Label exits[EXIT_SLOWLY - EXIT_ONWARD + 1];
    Label first_part; // The parts' labels follow each other.
} Copy;

static Label label_of(const Copy *copy, uint32_t target) {
    return target >= EXIT_ONWARD ? copy->exits[target - EXIT_ONWARD] : copy->first_part + target;
}

static void copy_part(const Copy *copy, const Part *part) {
    Assembler *assembler = &copy->compiler->assembler;
    X86 x = part->x86;
    x.reg = copy->names[x.reg];
    x.base = copy->names[x.base];
    x.index = copy->names[x.index];
    int64_t displacement = x.displacement + hole_value(part->displacement, copy->op);
    CHECK(displacement == (int32_t)displacement);
    x.displacement = (int32_t)displacement;
    x.immediate += hole_value(part->immediate, copy->op);
    if (x.form == FORM_GLOBAL)
        return assembler_add_reference(assembler, &x, 0,
                                       (const char *)stencil_symbols[part->symbol] + x.displacement);
    if (keeps_upper_half(&x))
        assembler_add(assembler, &(X86){.escape = 0x0F,
                                        .opcode = XOR_XMM,
                                        .form = FORM_DIRECT,
                                        .reg = x.reg,
                                        .base = x.reg,
                                        .index = NO_REGISTER});
    if (x86_is_indirect_call(&x)) return linkage_call_c(copy->compiler, &x);
    if (x.form != FORM_JUMP) return is_idle_copy(part, &x) ? (void)0 : assembler_add(assembler, &x);
    if (part->symbol != 0) return assembler_add_reference(assembler, &x, 0, stencil_symbols[part->symbol]);
    if (part->target == EXIT_ELSEWHERE) return linkage_jump_to_head(copy->compiler);
    if (part->target == EXIT_RETURNING) return linkage_return(copy->compiler);
    if (part->target == EXIT_CALLING) {
        linkage_call(copy->compiler, copy->op);
        if (assembler->section == SECTION_RARE) assembler_jump(assembler, label_of(copy, EXIT_ONWARD), NULL);
        return;
    }
    assembler_add_reference(assembler, &x, label_of(copy, part->target), NULL);
}

void stencil_copy(Compiler *compiler, const Stencil *stencil, const Op *op, const Register *names,
                  Label taken) {
    Assembler *assembler = &compiler->assembler;
    Copy copy = {compiler,
                 op,
                 names,
                 {assembler_label(assembler), taken, assembler_label(assembler)},
                 (Label)assembler->labels.count};
    for (uint32_t i = 0; i < stencil->part_count; i++) assembler_label(assembler);
    for (uint32_t i = 0; i < stencil->part_count; i++) {
        const Part *part = &stencil->parts[i];
        assembler->section = i < stencil->usual_count ? SECTION_USUAL : SECTION_RARE;
        bool is_patched = part->x86.form == FORM_JUMP && part->x86.opcode == X86_IDLE_JUMP;
        if (part->is_target || part->fault_target != 0 || is_patched)
            assembler_bind(assembler, label_of(&copy, i));
        if (is_patched)
            vector_push(&compiler->patches,
                        (DiversionLabels){label_of(&copy, i), label_of(&copy, part->target)});
        if (part->fault_target != 0)
            vector_push(&compiler->faults,
                        (DiversionLabels){label_of(&copy, i), label_of(&copy, part->fault_target - 1U)});
        if (i + 1 != stencil->usual_count || part->target != EXIT_ONWARD) copy_part(&copy, part);
    }
    if (stencil_exits(stencil, EXIT_SLOWLY)) {
        assembler->section = SECTION_RARE;
        assembler_bind(assembler, label_of(&copy, EXIT_SLOWLY));
        leave_to_interpreter(compiler, compiler->registers.cache, op);
    }
    assembler->section = SECTION_USUAL;
    assembler_bind(assembler, label_of(&copy, EXIT_ONWARD));
}

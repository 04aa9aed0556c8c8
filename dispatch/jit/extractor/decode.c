// Taking a function's instructions apart. Capstone says how long each is and what its operands are. Each is
// then encoded again, and the build fails unless that reads the same.

#include <capstone/capstone.h>
#include <elf.h>
#include <string.h>

#include "dispatch/jit/extractor/extractor.h"

static VECTOR(Relocation) symbols;

static cs_insn *disassemble(const uint8_t *bytes, size_t count, uint64_t address) {
    static csh capstone;
    if (capstone == 0) {
        CHECK(cs_open(CS_ARCH_X86, CS_MODE_64, &capstone) == CS_ERR_OK);
        cs_option(capstone, CS_OPT_DETAIL, CS_OPT_ON);
    }
    cs_insn *instruction = NULL;
    if (cs_disasm(capstone, bytes, count, address, 1, &instruction) != 1)
        refuse("cannot decode the instruction at %#lx", address);
    return instruction;
}

static cs_insn *reassemble(const X86 *x86, uint64_t address) {
    uint8_t bytes[X86_ROOM];
    return disassemble(bytes, (size_t)(x86_encode(bytes, x86) - bytes), address);
}

static bool is_among(uint8_t byte, const char *list) {
    return byte != 0 && strchr(list, byte) != NULL;
}

// Opcodes whose `reg` field is a digit.
static bool has_digit(const X86 *x) {
    if (x->escape != 0)
        return (x->opcode & 0xF0) == 0x90 || is_among(x->opcode, "\x18\x1F\x71\x72\x73\xAE\xBA");
    return is_among(x->opcode, "\x80\x81\x83\xC0\xC1\xC6\xC7\xD0\xD1\xD2\xD3\xF6\xF7\xFE\xFF");
}

static bool names_xmm(const cs_x86 *detail) {
    for (int i = 0; i < detail->op_count; i++) {
        if (detail->operands[i].type == X86_OP_REG && detail->operands[i].size == 16) return true;
    }
    return false;
}

// Reads the ModRM byte and what follows it, and returns where the immediate starts.
static const uint8_t *decode_modrm(X86 *x, const uint8_t *at, uint32_t rex, bool is_floating) {
    // Moves and conversions between the two kinds of register have one of each.
    bool reg_is_general = x->opcode == 0x2C || x->opcode == 0x2D || x->opcode == 0x50;
    bool base_is_general =
        x->opcode == 0x2A || x->opcode == 0x6E || (x->opcode == 0x7E && x->prefixes[0] == 0x66);
    uint32_t mode = *at >> 6;
    uint32_t base = *at & 7;
    x->reg = (Register)((*at++ >> 3 & 7) +
                        (has_digit(x) ? DIGIT : (rex & 4) * 2 + (is_floating && !reg_is_general ? XMM0 : 0)));
    x->form = mode == 3 ? FORM_DIRECT : mode == 0 && base == RBP ? FORM_GLOBAL : FORM_MEMORY;
    if (x->form == FORM_MEMORY && base == RSP) {
        uint32_t index = (*at >> 3 & 7) + (rex & 2) * 4;
        x->index = index == RSP ? NO_REGISTER : (Register)index;
        x->scale = *at >> 6;
        base = *at++ & 7;
    }
    bool has_base = mode != 0 || base != RBP;
    if (has_base)
        x->base =
            (Register)(base + (rex & 1) * 8 + (mode == 3 && is_floating && !base_is_general ? XMM0 : 0));
    if (mode == 1) x->displacement = (int32_t)(*at++ ^ 0x80) - 0x80;
    if (mode != 2 && has_base) return at;
    memcpy(&x->displacement, at, sizeof x->displacement);
    return at + sizeof x->displacement;
}

static X86 decode_x86(const cs_insn *instruction) {
    const cs_x86 *detail = &instruction->detail->x86;
    X86 x = {.reg = NO_REGISTER, .base = NO_REGISTER, .index = NO_REGISTER};
    if (instruction->id == X86_INS_NOP) return x;
    const uint8_t *at = instruction->bytes;
    for (size_t i = 0; i < COUNT_OF(x.prefixes) && is_among(*at, "\x66\xF0\xF2\xF3"); i++)
        x.prefixes[i] = *at++;
    uint32_t rex = (*at & 0xF0) == 0x40 ? *at++ : 0;
    x.is_wide = (rex & 8) != 0;
    if (*at == 0x0F) x.escape = *at++;
    x.opcode = *at++;
    for (int i = 0; i < detail->op_count; i++)
        x.has_bytes |= detail->operands[i].type == X86_OP_REG && detail->operands[i].size == 1;
    bool is_short_jump = x.escape == 0 && ((x.opcode & 0xF0) == 0x70 || x.opcode == 0xEB);
    if (is_short_jump || (x.escape == 0 ? (x.opcode & 0xFE) == X86_CALL : (x.opcode & 0xF0) == 0x80)) {
        x.form = FORM_JUMP;
        if (is_short_jump) x.escape = x.opcode == 0xEB ? 0 : 0x0F;
        if (is_short_jump) x.opcode = x.opcode == 0xEB ? X86_JUMP : x.opcode + 0x10;
        return x;
    }
    if (x.escape == 0 ? (x.opcode & 0xF0) == 0xB0 || (x.opcode & 0xF0) == 0x50 : (x.opcode & 0xF8) == 0xC8) {
        x.form = FORM_IN_OPCODE;
        x.base = (Register)((x.opcode & 7) + (rex & 1) * 8);
        x.opcode &= 0xF8;
    } else if (detail->encoding.modrm_offset != 0) {
        at = decode_modrm(&x, at, rex, names_xmm(detail));
    }
    x.immediate_bytes = (uint8_t)(instruction->bytes + instruction->size - at);
    if (x.immediate_bytes > sizeof x.immediate)
        refuse("cannot take `%s %s` apart", instruction->mnemonic, instruction->op_str);
    memcpy(&x.immediate, at, x.immediate_bytes);
    if (x.immediate_bytes == 1) x.immediate = (x.immediate ^ 0x80) - 0x80;
    if (x.immediate_bytes == 4) x.immediate = (int32_t)x.immediate;
    return x;
}

static uint16_t symbol_index(const Relocation *relocation) {
    for (size_t i = 0; i < symbols.count; i++) {
        if (strcmp(symbols.items[i].symbol, relocation->symbol) == 0) return (uint16_t)(i + 1);
    }
    vector_push(&symbols, *relocation);
    return (uint16_t)symbols.count;
}

static bool take_exit(Draft *draft, Step *step, const char *symbol) {
    static const struct {
        const char *name;
        int exit;
        ResultKind result;
    } exits[] = {
        {"exit_onward", EXIT_ONWARD, RESULT_NONE},        {"exit_with_bits", EXIT_ONWARD, RESULT_BITS},
        {"exit_with_double", EXIT_ONWARD, RESULT_DOUBLE}, {"exit_with_float", EXIT_ONWARD, RESULT_FLOAT},
        {"exit_taken", EXIT_TAKEN, RESULT_NONE},          {"exit_slowly", EXIT_SLOWLY, RESULT_NONE},
        {"exit_elsewhere", EXIT_ELSEWHERE, RESULT_NONE},  {"exit_calling", EXIT_CALLING, RESULT_NONE},
        {"exit_returning", EXIT_RETURNING, RESULT_NONE},
    };
    for (size_t i = 0; i < COUNT_OF(exits); i++) {
        if (strcmp(symbol, exits[i].name) != 0) continue;
        step->target = exits[i].exit;
        if (exits[i].result != RESULT_NONE) draft->result = exits[i].result;
    }
    return step->target != NO_STEP;
}

static Hole parse_hole(const char *name) {
    char *at = (char *)name + strlen("hole");
    Hole hole = {.factor = 1, .bytes = (uint8_t)strtoul(at + 1, &at, 10)};
    hole.offset = (uint8_t)strtoul(at + 1, &at, 10);
    hole.is_signed = at[1] == '1';
    return hole;
}

static void apply_relocation(Draft *draft, Step *step, const Relocation *relocation, uint64_t end) {
    X86 *x = &step->part.x86;
    bool is_relative = relocation->type == R_X86_64_PC32 || relocation->type == R_X86_64_PLT32;
    if (relocation->type == R_X86_64_64 && strncmp(relocation->symbol, "hole_", strlen("hole_")) == 0) {
        step->part.immediate = parse_hole(relocation->symbol);
    } else if (is_relative && x->form == FORM_JUMP && x->opcode == X86_JUMP &&
               take_exit(draft, step, relocation->symbol)) {
        return;
    } else if (is_relative && (x->form == FORM_GLOBAL || is_opcode(x, X86_CALL))) {
        step->part.symbol = symbol_index(relocation);
        x->displacement = (int32_t)(relocation->addend + (int64_t)(end - relocation->offset));
    } else {
        refuse("%s has a relocation of type %u against %s, which the JIT cannot patch", draft->name,
               relocation->type, relocation->symbol);
    }
}

static void check_encoding(Draft *draft, const cs_insn *original, const X86 *x) {
    bool may_differ =
        x->form == FORM_JUMP || x->form == FORM_GLOBAL || x->opcode == X86_SET || original->id == X86_INS_NOP;
    cs_insn *again = may_differ ? NULL : reassemble(x, original->address);
    if (again == NULL) return;
    if (strcmp(again->mnemonic, original->mnemonic) != 0 || strcmp(again->op_str, original->op_str) != 0) {
        refuse("%s: `%s %s` came out as `%s %s`", draft->name, original->mnemonic, original->op_str,
               again->mnemonic, again->op_str);
    }
    cs_free(again, 1);
}

// The function's own frame is of no use, as a stencil never returns and its calls are made through a stub.
static bool is_frame_upkeep(const cs_insn *instruction, const X86 *x) {
    return instruction->id == X86_INS_PUSH || instruction->id == X86_INS_POP ||
           instruction->id == X86_INS_NOP || (x->form == FORM_DIRECT && x->base == RSP);
}

static int step_at(const Draft *draft, uint64_t address) {
    for (int i = 0; i < draft->count; i++) {
        if (draft->steps[i].address == address) return i;
    }
    refuse("%s jumps outside itself", draft->name);
}

void draft_decode(Draft *draft, const ObjectFile *file, const Function *function) {
    uint64_t destinations[MOST_STEPS] = {0};
    for (uint64_t address = function->start, end = 0; address < function->end; address = end) {
        if (draft->count + 2 > MOST_STEPS) refuse("%s is too long", draft->name);
        cs_insn *instruction = disassemble(file->text + address, function->end - address, address);
        X86 x = decode_x86(instruction);
        end = address + instruction->size;
        check_encoding(draft, instruction, &x);
        // Before each step is an empty one, for a fold to use.
        draft->steps[draft->count++] =
            (Step){.address = address, .target = NO_STEP, .fault_target = NO_STEP, .is_removed = true};
        Step *step = &draft->steps[draft->count];
        *step = (Step){{.x86 = x}, address, NO_STEP, NO_STEP, is_frame_upkeep(instruction, &x)};
        vector_each(relocation, &file->relocations) {
            if (relocation->offset >= address && relocation->offset < end)
                apply_relocation(draft, step, relocation, end);
        }
        if (x.form == FORM_JUMP && step->target == NO_STEP && step->part.symbol == 0)
            destinations[draft->count] = (uint64_t)instruction->detail->x86.operands[0].imm;
        if (!step->is_removed && x.base == RSP && x.displacement >= 0)
            draft->obstacle = "it keeps values on the stack";
        if (x.opcode == 0xFF && x.escape == 0 && x.reg > DIGIT + 2)
            draft->obstacle = "it jumps through a pointer";
        draft->count++;
        cs_free(instruction, 1);
    }
    for (int i = 0; i < draft->count; i++) {
        if (destinations[i] != 0) draft->steps[i].target = step_at(draft, destinations[i]);
    }
    vector_each(patch, &file->patches) {
        if (patch->from < function->start || patch->from >= function->end) continue;
        Step *step = &draft->steps[step_at(draft, patch->from) + 1];
        step->part.x86 = (X86){.opcode = X86_IDLE_JUMP,
                               .form = FORM_JUMP,
                               .reg = NO_REGISTER,
                               .base = NO_REGISTER,
                               .index = NO_REGISTER};
        step->target = step_at(draft, patch->to);
    }
    vector_each(fault, &file->faults) {
        if (fault->from >= function->start && fault->from < function->end)
            draft->steps[step_at(draft, fault->from) + 1].fault_target = step_at(draft, fault->to);
    }
}

static RegisterSet set_of(Register reg) {
    return reg < REGISTER_COUNT && reg != RSP ? ONLY(reg) : 0;
}

// Those that an instruction can use without naming them.
static RegisterSet implicit_registers(const uint16_t *names, size_t count) {
    RegisterSet set = 0;
    for (size_t i = 0; i < count; i++) {
        switch (names[i]) {
        case X86_REG_AL:
        case X86_REG_AX:
        case X86_REG_EAX:
        case X86_REG_RAX: set |= ONLY(RAX); break;
        case X86_REG_CL: set |= ONLY(RCX); break;
        case X86_REG_DX:
        case X86_REG_EDX:
        case X86_REG_RDX: set |= ONLY(RDX); break;
        case X86_REG_EFLAGS: set |= FLAGS; break;
        default: break;
        }
    }
    return set;
}

// The register that is the first operand, in Intel's order.
static Register destination_of(const X86 *x) {
    bool base_comes_first = x->form == FORM_IN_OPCODE || x->reg >= DIGIT ||
                            (x->escape == 0 ? (x->opcode < 0x40 && (x->opcode & 2) == 0) ||
                                                  (x->opcode >= 0x84 && x->opcode <= X86_STORE)
                                            : is_among(x->opcode, "\x11\x29\x7F\xA3\xB0\xB1\xC0\xC1\xD6") ||
                                                  (x->opcode == 0x7E && x->prefixes[0] == 0x66));
    return !base_comes_first ? x->reg : x->form == FORM_MEMORY ? NO_REGISTER : x->base;
}

Effects step_effects(const Step *step) {
    const X86 *x = &step->part.x86;
    if (is_call(x))
        return (Effects){ONLY(RDI) | ONLY(RSI) | ONLY(RDX) | ONLY(RCX) | set_of(x->base), ONLY(RAX) | FLAGS,
                         FLAGS};
    if (x->form == FORM_JUMP)
        return (Effects){.reads =
                             (x->escape != 0 ? FLAGS : 0) | (step->target >= EXIT_CALLING ? ONLY(RAX) : 0)};
    cs_insn *instruction = reassemble(x, 0);
    const cs_detail *detail = instruction->detail;
    unsigned id = instruction->id;
    Effects effects = {implicit_registers(detail->regs_read, detail->regs_read_count),
                       implicit_registers(detail->regs_write, detail->regs_write_count), 0};
    RegisterSet destination = set_of(destination_of(x));
    bool only_compares =
        id == X86_INS_CMP || id == X86_INS_TEST || id == X86_INS_UCOMISS || id == X86_INS_UCOMISD;
    bool only_sets = (id == X86_INS_MOV || id == X86_INS_MOVABS || id == X86_INS_LEA || id == X86_INS_MOVZX ||
                      id == X86_INS_MOVSX || id == X86_INS_MOVSXD || id == X86_INS_MOVAPS ||
                      id == X86_INS_MOVAPD || (x->escape == 0 && (x->opcode & 0xFD) == 0x69)) &&
                     detail->x86.operands[0].size >= 4;
    // The destination of a plain move is read only if the instruction names it a second time.
    const Register named[] = {x->reg, x->base, x->index};
    for (size_t i = 0, skipped = !only_sets; i < COUNT_OF(named); i++) {
        if (set_of(named[i]) == destination && skipped++ == 0) continue;
        effects.reads |= set_of(named[i]);
    }
    if (!only_compares) effects.writes |= destination;
    if (id == X86_INS_XCHG || id == X86_INS_XADD) effects.writes |= set_of(x->reg);
    if (id == X86_INS_CMPXCHG || x->form == FORM_PLAIN) effects.reads |= ONLY(RAX);
    if (id == X86_INS_CMPXCHG || (x->form == FORM_PLAIN && !only_compares)) effects.writes |= ONLY(RAX);
    if (x->escape == 0 && (x->opcode & 0xFE) == 0xD2) effects.reads |= ONLY(RCX);
    effects.kills =
        (only_sets ? destination : 0) |
        (only_compares || id == X86_INS_ADD || id == X86_INS_SUB || id == X86_INS_AND ? FLAGS : 0);
    effects.writes |= effects.kills;
    cs_free(instruction, 1);
    return effects;
}

void step_print(FILE *out, const Step *step) {
    cs_insn *instruction = reassemble(&step->part.x86, 0);
    fprintf(out, "%s ", instruction->mnemonic);
    if (step->target != NO_STEP) {
        fputs(step->target < EXIT_ONWARD
                  ? "within"
                  : (const char *[]){"onward", "taken", "slowly", "elsewhere", "calling",
                                     "returning"}[step->target - EXIT_ONWARD],
              out);
    } else {
        fputs(instruction->op_str, out);
    }
    if (step->part.displacement.factor != 0 || step->part.immediate.factor != 0) fputs(" (+ hole)", out);
    if (step->part.symbol != 0) fprintf(out, " (%s)", symbols.items[step->part.symbol - 1].symbol);
    cs_free(instruction, 1);
}

void symbols_write(FILE *out) {
    for (size_t i = 0; i < symbols.count; i++) {
        const Relocation *symbol = &symbols.items[i];
        if (symbol->type == R_X86_64_PLT32) {
            fprintf(out, "extern const char symbol_%zu[] INTERNAL;\n", i);
            fprintf(out, "PRESERVING_STUB(\"symbol_%zu\", \"%s\");\n", i, symbol->symbol);
            continue;
        }
        if (symbol->data == NULL) {
            fprintf(out, "extern const char symbol_%zu[] __asm__(\"%s\");\n", i, symbol->symbol);
            continue;
        }
        fprintf(out, "_Alignas(16) static const unsigned char symbol_%zu[16] = {", i);
        for (size_t k = 0; k < symbol->data_bytes; k++) fprintf(out, "%u, ", symbol->data[k]);
        fputs("};\n", out);
    }
    fputs("const void *const stencil_symbols[] = {NULL", out);
    for (size_t i = 0; i < symbols.count; i++) fprintf(out, ", symbol_%zu", i);
    fputs("};\n", out);
}

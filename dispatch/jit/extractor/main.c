// usage: extractor STENCILS.o OUT.c

#include <string.h>

#include "core/base/text.h"
#include "dispatch/jit/extractor/extractor.h"

static int part_index(const Draft *draft, int step) {
    int index = 0;
    for (int i = 0; i < step && step < EXIT_ONWARD; i++) index += !draft->steps[i].is_removed;
    return step < EXIT_ONWARD ? index : step;
}

static void write_hole(FILE *out, Hole hole) {
    fprintf(out, "{%d, %u, %u, %d}, ", hole.factor, hole.offset, hole.bytes, hole.is_signed);
}

static void write_parts(FILE *out, const Draft *draft) {
    bool is_target[UINT8_MAX + 1] = {0};
    for (const Step *step = draft->steps; step < draft->steps + draft->count; step++) {
        if (!step->is_removed && step->target != NO_STEP) is_target[part_index(draft, step->target)] = true;
        if (!step->is_removed && step->fault_target != NO_STEP)
            is_target[part_index(draft, step->fault_target)] = true;
    }
    fprintf(out, "static const Part %s[] = {\n", draft->name);
    for (int i = 0; i < draft->count; i++) {
        const Step *step = &draft->steps[i];
        const X86 *x = &step->part.x86;
        if (step->is_removed) continue;
        fprintf(out, "    {{{%#x, %#x}, %#x, %#x, %u, %u, %u, %u, %u, %u, %d, %d, %d, (int64_t)%#lxU}, ",
                x->prefixes[0], x->prefixes[1], x->escape, x->opcode, x->form, x->reg, x->base, x->index,
                x->scale, x->immediate_bytes, x->is_wide, x->has_bytes, x->displacement,
                (uint64_t)x->immediate);
        write_hole(out, step->part.displacement);
        write_hole(out, step->part.immediate);
        fprintf(out, "%u, %d, %d, %d}, // ", step->part.symbol,
                step->target == NO_STEP ? 0 : part_index(draft, step->target),
                step->fault_target == NO_STEP ? 0 : part_index(draft, step->fault_target) + 1,
                is_target[part_index(draft, i)]);
        step_print(out, step);
        fputc('\n', out);
    }
    fputs("};\n", out);
}

static Stencil summarise_flow(const Draft *draft, Effects *all) {
    Stencil stencil = {.result = draft->result};
    bool has_ended = false;
    for (const Step *step = draft->steps; step < draft->steps + draft->count; step++) {
        if (step->is_removed) continue;
        all->reads |= step_effects(step).reads & ~(is_call(&step->part.x86) ? ONLY(RDI) | ONLY(RSI) : 0);
        all->writes |= step_effects(step).writes;
        stencil.part_count++;
        if (!has_ended) stencil.usual_count++;
        has_ended |= is_opcode(&step->part.x86, X86_JUMP) &&
                     (step->target == EXIT_ONWARD || step->target >= EXIT_ELSEWHERE);
        int exit = MAX(step->target, step->fault_target);
        if (exit >= EXIT_ONWARD) stencil.exits |= (uint8_t)(1 << (exit - EXIT_ONWARD));
        if (is_opcode(&step->part.x86, X86_CALL)) stencil.clobbered |= ONLY(RDI) | ONLY(RSI);
        if (x86_is_indirect_call(&step->part.x86)) stencil.clobbered = ~FIXED_REGISTERS;
    }
    if (stencil_exits(&stencil, EXIT_ELSEWHERE)) stencil.clobbered |= ONLY(PC_REGISTER);
    return stencil;
}

// A function is named stencil_VARIANT_OPCODE.
static const char *opcode_name(const Draft *draft) {
    return draft->name + strlen("stencil_0_");
}

// A call's one operand is its receiver.
static size_t operand_count(const Draft *draft) {
    static const size_t counts[] = {
#define F(handler, writes, reads, dereferences, effects) \
    [FAMILY_##handler] = (reads) + ((reads) == 0 && (dereferences) != 0),
        FAMILIES(F)
#undef F
    };
    static const struct {
        const char *name;
        Family family;
    } opcodes[] = {
#define X(name, Format, handler, ...) {#name, FAMILY_##handler},
        OPCODES(X)
#undef X
    };
    size_t i = 0;
    while (strcmp(opcodes[i].name, opcode_name(draft)) != 0) i++;
    return counts[opcodes[i].family];
}

// An operand needs a register only if the stencil reads what was in that at the start.
static Stencil summarise(Draft *draft) {
    Effects all = {0};
    Stencil stencil = summarise_flow(draft, &all);
    Register result =
        draft->result == RESULT_NONE ? NO_REGISTER : result_registers[draft->result != RESULT_BITS];
    RegisterSet others =
        (all.reads | all.writes) & ~FIXED_REGISTERS & ~(result == NO_REGISTER ? 0 : ONLY(result));
    stencil.clobbered &= others | ONLY(PC_REGISTER);
    for (size_t i = 0; i < MOST_OPERANDS; i++) {
        Register reg = operand_registers[i][draft_reads_at_start(draft, ONLY(operand_registers[i][1]))];
        stencil.operands[i] =
            i < operand_count(draft) && draft_reads_at_start(draft, ONLY(reg)) ? reg : NO_REGISTER;
        if (stencil.operands[i] == NO_REGISTER) continue;
        others &= ~ONLY(reg);
        stencil.changes_operands |= (all.writes & ONLY(reg)) != 0;
        bool may_share = result != NO_REGISTER && is_xmm(reg) == is_xmm(result) &&
                         !draft_needs_after_writing(draft, reg, result);
        stencil.may_share |= (uint8_t)(may_share << i);
    }
    if (stencil.changes_operands) stencil.may_share = 0;
    stencil.temporaries = others & ~stencil.clobbered;
    return stencil;
}

static void add_entry(Text *table, const Draft *draft, Stencil s) {
    text_add(table, "    [OP_%s][%c] = {%s, %u, %u, %u, %u, {%u, %u, %u, %u}, %u, %d, %#x, %#x},\n",
             opcode_name(draft), opcode_name(draft)[-2], draft->name, s.part_count, s.usual_count, s.exits,
             s.result, s.operands[0], s.operands[1], s.operands[2], s.operands[3], s.may_share,
             s.changes_operands, s.temporaries, s.clobbered);
}

int main(int argc, char **argv) {
    if (argc != 3) refuse("usage: extractor STENCILS.o OUT.c");
    ObjectFile file = object_file_read(argv[1]);
    FILE *out = fopen(argv[2], "we");
    if (out == NULL) refuse("cannot write %s", argv[2]);
    fputs("// The build writes this file.\n#include \"dispatch/jit/stencil.h\"\n", out);
    SCOPED_TEXT(table);
    vector_each(function, &file.functions) {
        static Draft draft;
        draft = (Draft){.name = function->name};
        draft_decode(&draft, &file, function);
        if (draft.obstacle != NULL) {
            fprintf(out, "// %s is left to the interpreter, because %s.\n", draft.name, draft.obstacle);
            continue;
        }
        draft_tidy(&draft);
        draft_fold(&draft);
        draft_tidy(&draft);
        write_parts(out, &draft);
        add_entry(&table, &draft, summarise(&draft));
    }
    fprintf(out, "const Stencil stencils[OPCODE_COUNT][STENCIL_VARIANTS] = {\n%s};\n", text_string(&table));
    symbols_write(out);
    vector_free(&file.functions);
    vector_free(&file.relocations);
    vector_free(&file.faults);
    vector_free(&file.patches);
    return fclose(out) == 0 ? 0 : 1;
}

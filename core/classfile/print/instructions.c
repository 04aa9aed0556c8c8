// A method's bytecode.

#include "core/classfile/print/printer.h"

void print_mnemonic(Text *out, const CodeInfo *code, uint32_t bci) {
    bool is_wide = code->bytecode[bci] == BC_wide;
    text_add(out, "%s%s", bytecode_info[code->bytecode[bci + is_wide]].name, is_wide ? "_w" : "");
}

static bool names_constant(Bytecode code) {
    return code == BC_ldc || (code >= BC_getstatic && code <= BC_new) || code == BC_anewarray ||
           code == BC_checkcast || code == BC_instanceof || code == BC_multianewarray;
}

// The operands of an instruction that has some, and that is neither a switch nor names a constant.
static void print_plain_operands(Text *out, const Decoded *instruction) {
    if (bytecode_branches(instruction->code)) return text_add(out, "%d", instruction->target);
    switch (instruction->code) {
    case BC_sipush: return text_add(out, "%d", instruction->value);
    case BC_iinc: return text_add(out, "%u, %d", instruction->index, instruction->value);
    case BC_newarray: return text_add(out, "%s", type_keyword(bytecode_array_type(instruction->value)));
    default: return text_add(out, "%u", instruction->index);
    }
}

void print_instruction_briefly(Text *out, const ClassFile *file, const CodeInfo *code, uint32_t bci) {
    Decoded instruction;
    if (!bytecode_decode(code, bci, &instruction)) return text_add(out, "illegal");
    print_mnemonic(out, code, bci);
    if (instruction.next == bci + 1 || instruction.cases != NULL) return;
    text_add(out, " ");
    if (names_constant(instruction.code)) return print_constant_briefly(out, file, instruction.index);
    print_plain_operands(out, &instruction);
}

static void print_switch(const Printer *p, const Decoded *instruction) {
    if (instruction->code == BC_tableswitch) {
        text_add(p->out, "{ // %d to %d", instruction->value,
                 instruction->value + (int32_t)instruction->case_count - 1);
    } else {
        text_add(p->out, "{ // %u", instruction->case_count);
    }
    for (uint32_t i = 0; i < instruction->case_count; i++) {
        SwitchCase one = bytecode_case(instruction, i);
        print_line(p, "%18d: %d", one.key, one.target);
    }
    print_line(p, "%18s: %d", "default", instruction->target);
    print_line(p, "      }");
}

static void print_operands(const Printer *p, const Decoded *instruction) {
    Bytecode code = instruction->code;
    if (instruction->cases != NULL) return print_switch(p, instruction);
    if (code == BC_newarray) text_add(p->out, " ");
    if (!names_constant(code)) return print_plain_operands(p->out, instruction);
    text_add(p->out, "#%u", instruction->index);
    if (code == BC_invokeinterface || code == BC_invokedynamic || code == BC_multianewarray)
        text_add(p->out, ",  %d", instruction->value);
    print_comment(p);
    print_tagged_constant(p, instruction->index);
}

void print_instructions(const Printer *p, const CodeInfo *code) {
    for (uint32_t bci = 0; bci < code->length;) {
        Decoded instruction;
        print_line(p, "%4u: ", bci);
        if (!bytecode_decode(code, bci, &instruction))
            return text_add(p->out, "an illegal instruction, with the opcode %u", code->bytecode[bci]);
        size_t start = p->out->count;
        print_mnemonic(p->out, code, bci);
        if (instruction.next > bci + 1) {
            text_add(p->out, "%*s ", MAX(13 - (int)(p->out->count - start), 0), "");
            print_operands(p, &instruction);
        }
        bci = instruction.next;
    }
}

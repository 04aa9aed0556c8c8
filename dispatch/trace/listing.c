// Slot form beside the bytecode that it came from.

#include "core/base/notation.h"
#include "core/classfile/print.h"
#include "dispatch/heads.h"
#include "dispatch/trace/notes.h"

enum { SLOT_FORM_COLUMN = 42 };

void notes_print_instruction(Text *out, const Code *code, uint32_t word) {
    Op op = op_at(code, word);
    op_print(out, &op);
    const OpInfo *head = &op_info[heads_opcode_at(code, word)];
    if (head->parts[0] != 0) text_add(out, "   [%s]", head->name);
}

// In optimised code, a site knows the bytecode that it stands for.
static void print_place(Text *out, const Code *code, const Op *op) {
    if (code->states == NULL || code->site_count == 0 || code->sites[code->site_count - 1].end < op->next)
        return;
    const Site *site = code_site(code, op->at);
    if (site->end != op->next) return;
    const FrameState *state = &code->states[site->state];
    const Code *baseline = state->baseline;
    text_add(out, "  %s @%u", baseline->method->name->text,
             code_site(baseline, &baseline->instructions[state->word])->bci);
}

// Ends the line that has been begun, and prints the rest on lines of their own.
static void print_run(Text *out, const Code *code, uint32_t first_word, uint32_t end_word) {
    for (Op op = {.next = first_word}; op.next < end_word;) {
        op = op_at(code, op.next);
        print_place(out, code, &op);
        notation_tab(out, SLOT_FORM_COLUMN);
        text_add(out, "%4u: ", op.word);
        notes_print_instruction(out, code, op.word);
        text_add(out, "\n");
    }
}

void notes_print_listing(Text *out, const Code *code) {
    const Method *method = code->method;
    CodeInfo bytecode = classfile_code(method->info);
    uint32_t word = 0;
    for (uint32_t i = 0; code->notes != NULL && i < code->notes->origin_count; i++) {
        Origin origin = code->notes->origins[i];
        print_run(out, code, word, origin.first_word);
        text_add(out, "%6u: ", origin.bci);
        print_instruction_briefly(out, method->holder->file, &bytecode, origin.bci);
        if (origin.first_word == origin.end_word) text_add(out, "\n");
        print_run(out, code, origin.first_word, origin.end_word);
        word = origin.end_word;
    }
    print_run(out, code, word, code->length);
}

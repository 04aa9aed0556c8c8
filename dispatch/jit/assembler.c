#include "dispatch/jit/assembler.h"

#include <string.h>

#include "core/base/log.h"

static Position here(const Assembler *assembler) {
    return (Position){assembler_offset(assembler), assembler->section};
}

Label assembler_label(Assembler *assembler) {
    vector_push(&assembler->labels, (Position){0});
    return (Label)assembler->labels.count - 1;
}

void assembler_bind(Assembler *assembler, Label label) {
    assembler->labels.items[label] = here(assembler);
}

void assembler_add(Assembler *assembler, const X86 *instruction) {
    __auto_type bytes = &assembler->sections[assembler->section];
    vector_reserve(bytes, X86_ROOM);
    bytes->count = (size_t)(x86_encode(bytes->items + bytes->count, instruction) - bytes->items);
}

void assembler_add_reference(Assembler *assembler, const X86 *instruction, Label label, const void *address) {
    assembler_add(assembler, instruction);
    uint8_t trailing = x86_has_short_immediate(instruction) ? 1 : instruction->immediate_bytes;
    vector_push(&assembler->references, (Reference){here(assembler), trailing, label, address});
}

void assembler_jump(Assembler *assembler, Label label, const void *address) {
    static const X86 jump = {
        .opcode = X86_JUMP, .form = FORM_JUMP, .reg = NO_REGISTER, .base = NO_REGISTER, .index = NO_REGISTER};
    assembler_add_reference(assembler, &jump, label, address);
}

void assembler_set(Assembler *assembler, Register reg, uint64_t value) {
    assembler_add(assembler, &(X86){.opcode = X86_SET,
                                    .form = FORM_IN_OPCODE,
                                    .reg = NO_REGISTER,
                                    .base = reg,
                                    .index = NO_REGISTER,
                                    .immediate_bytes = 8,
                                    .is_wide = true,
                                    .immediate = (int64_t)value});
}

void assembler_align(Assembler *assembler, uint32_t alignment) {
    static const char *const nops[] = {"",
                                       "\x90",
                                       "\x66\x90",
                                       "\x0F\x1F\0",
                                       "\x0F\x1F\x40\0",
                                       "\x0F\x1F\x44\0\0",
                                       "\x66\x0F\x1F\x44\0\0",
                                       "\x0F\x1F\x80\0\0\0\0",
                                       "\x0F\x1F\x84\0\0\0\0\0"};
    __auto_type bytes = &assembler->sections[assembler->section];
    vector_reserve(bytes, alignment);
    while (bytes->count % alignment != 0) {
        size_t length = MIN(alignment - bytes->count % alignment, COUNT_OF(nops) - 1);
        memcpy(bytes->items + bytes->count, nops[length], length);
        bytes->count += length;
    }
}

size_t assembler_size(const Assembler *assembler) {
    return assembler->sections[SECTION_USUAL].count + assembler->sections[SECTION_RARE].count;
}

static uint32_t offset_of(const Assembler *assembler, Position position) {
    return position.offset +
           (position.section == SECTION_RARE ? (uint32_t)assembler->sections[SECTION_USUAL].count : 0);
}

uint32_t assembler_label_offset(const Assembler *assembler, Label label) {
    return offset_of(assembler, assembler->labels.items[label]);
}

const uint8_t *assembler_finish(Assembler *assembler, const uint8_t *start) {
    __auto_type bytes = &assembler->sections[SECTION_USUAL];
    size_t rare_bytes = assembler->sections[SECTION_RARE].count;
    vector_reserve(bytes, rare_bytes + 1);
    if (rare_bytes > 0)
        memcpy(bytes->items + bytes->count, assembler->sections[SECTION_RARE].items, rare_bytes);
    vector_each(reference, &assembler->references) {
        uint32_t end = offset_of(assembler, reference->end);
        const uint8_t *target = reference->address != NULL
                                    ? reference->address
                                    : start + assembler_label_offset(assembler, reference->label);
        int64_t distance = (intptr_t)target - (intptr_t)(start + end);
        CHECK(distance == (int32_t)distance);
        memcpy(bytes->items + end - reference->trailing - sizeof(int32_t), &distance, sizeof(int32_t));
    }
    return bytes->items;
}

void assembler_free(Assembler *assembler) {
    for (size_t i = 0; i < SECTION_COUNT; i++) vector_free(&assembler->sections[i]);
    vector_free(&assembler->labels);
    vector_free(&assembler->references);
}

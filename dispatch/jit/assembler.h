// Collects the machine code of one method. Rare cases go in a second section, which is put after the first.
#pragma once

#include "core/base/vector.h"
#include "dispatch/jit/x86.h"

typedef uint32_t Label;

typedef enum Section { SECTION_USUAL, SECTION_RARE, SECTION_COUNT } Section;

typedef struct Position {
    uint32_t offset : 31;
    Section section : 1;
} Position;

// A 32-bit distance to fill in, to a label or else to an address.
typedef struct Reference {
    Position end;     // Of the instruction.
    uint8_t trailing; // The bytes between the distance and that end.
    Label label;
    const void *address;
} Reference;

typedef struct Assembler {
    VECTOR(uint8_t) sections[SECTION_COUNT];
    Section section; // The one being added to.
    VECTOR(Position) labels;
    VECTOR(Reference) references;
} Assembler;

Label assembler_label(Assembler *assembler);
void assembler_bind(Assembler *assembler, Label label);

ALWAYS_INLINE uint32_t assembler_offset(const Assembler *assembler) {
    return (uint32_t)assembler->sections[assembler->section].count;
}

void assembler_add(Assembler *assembler, const X86 *instruction);
// For an instruction that has a distance: to the address or, if that is NULL, to the label.
void assembler_add_reference(Assembler *assembler, const X86 *instruction, Label label, const void *address);
void assembler_jump(Assembler *assembler, Label label, const void *address);
void assembler_set(Assembler *assembler, Register reg, uint64_t value);
// Pads with instructions that do nothing.
void assembler_align(Assembler *assembler, uint32_t alignment);

size_t assembler_size(const Assembler *assembler);
// From the start of the finished code.
uint32_t assembler_label_offset(const Assembler *assembler, Label label);
// Joins the sections and fills in the distances, for code that will run at `start`. Returns the bytes.
const uint8_t *assembler_finish(Assembler *assembler, const uint8_t *start);
void assembler_free(Assembler *assembler);

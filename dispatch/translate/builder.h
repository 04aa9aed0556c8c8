// Collects the instructions of one method, with their sites, and makes a Code of them.
#pragma once

#include "core/base/vector.h"
#include "dispatch/ops/decode.h"

typedef struct Builder {
    uint32_t slot_count;
    uint32_t map_words; // The size of one reference map.
    uint32_t newest;    // The word at which the newest instruction starts.
    VECTOR(uint64_t) words;
    VECTOR(uint16_t) opcodes;
    VECTOR(Site) sites;
    VECTOR(uint32_t) maps;
    VECTOR(Catch) catches;
    VECTOR(FrameState) states;
    VECTOR(SavedValue) values;
    struct Notes *notes; // See dispatch/trace/notes.h.
} Builder;

Builder builder_begin(uint32_t slot_count);

// A builder that holds all of some baseline code, which other threads may be resolving meanwhile.
Builder builder_copy(const Code *code);

// Adds an instruction with zeroed operands. The pointer is good until the next is added. The opcode may have
// the flags of decode.h.
void *builder_add(Builder *builder, uint32_t opcode, size_t bytes) __attribute__((returns_nonnull));
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define ADD(builder, opcode, Format) ((Format *)builder_add(builder, opcode, sizeof(Format)))

// Adds a call whose arguments are still to be filled in, and returns where they go.
uint16_t *builder_add_call(Builder *builder, uint32_t opcode, uint32_t argument_count);
// The slot for the result of the newest instruction, which is a call.
uint16_t *builder_call_result(const Builder *builder);
// Puts a number in a slot.
void builder_add_constant(Builder *builder, uint16_t dst, uint64_t bits);
// Adds moves that all read before any writes. It changes the list, and may use the frame's last slot.
void builder_add_moves(Builder *builder, Move *moves, uint32_t count);

// Makes the newest instruction a site. Returns its reference map, cleared, for the caller to fill in.
uint32_t *builder_add_site(Builder *builder, uint32_t bci);

ALWAYS_INLINE void map_add(uint32_t *map, uint32_t slot) {
    map[slot / 32] |= 1U << slot % 32;
}

// The byte offset of something in an instruction, which stays good as more are added, and the way back.
ALWAYS_INLINE uint32_t builder_offset(const Builder *builder, const void *operand) {
    return (uint32_t)((const char *)operand - (const char *)builder->words.items);
}

ALWAYS_INLINE void *builder_operand(const Builder *builder, uint32_t offset) {
    return (char *)builder->words.items + offset;
}

// Copies everything into one block of zeroed memory of the given size, ready to run.
size_t builder_code_bytes(const Builder *builder);
Code *builder_finish(Builder *builder, Method *method, void *memory);
void builder_free(Builder *builder);

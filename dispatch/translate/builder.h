// Collects the instructions of one method, with their sites, and makes a Code of them.
#pragma once

#include "core/base/vector.h"
#include "dispatch/ops/formats.h"
#include "dispatch/ops/opcodes.h"

typedef struct Builder {
    uint32_t slot_count;
    uint32_t map_words; // The size of one reference map.
    uint32_t newest;    // The word at which the newest instruction starts.
    VECTOR(uint64_t) words;
    VECTOR(Site) sites;
    VECTOR(uint32_t) maps;
    VECTOR(Catch) catches;
} Builder;

Builder builder_begin(uint32_t slot_count);

// Adds an instruction with zeroed operands. The pointer is good until the next is added.
void *builder_add(Builder *builder, Opcode opcode, size_t bytes) __attribute__((returns_nonnull));
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define ADD(builder, opcode, Format) ((Format *)builder_add(builder, opcode, sizeof(Format)))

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

// Copies everything into the arena of the method's class, and makes it the method's code.
void builder_install(Builder *builder, Method *method);
void builder_free(Builder *builder);

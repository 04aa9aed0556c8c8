// The shape of translated code: its straight runs, its loops, and the slots that are live at each
// instruction. It depends on nothing that resolution or profiling changes, so it is made once and shared.
#pragma once

#include "core/base/bit_set.h"
#include "dispatch/ops/decode.h"

// Instructions that are entered only at the first, and that the same exception handlers cover.
typedef struct Region {
    uint32_t first;
    uint32_t last;
    uint32_t end;
    uint32_t size;     // In instructions, without those that profile.
    uint32_t rank;     // Its place in `order`, or UNREACHED.
    uint32_t loop_end; // If it starts a loop, the highest rank in that.
    uint32_t successor_count;
    struct Region **successors; // The targets of its last instruction, and then the next if it may go on.
    uint64_t *caught;           // The slots that its handlers read, or NULL if it has none.
    uint64_t *loop_writes;      // If it starts a loop, the slots that the loop writes. Otherwise NULL.
} Region;

#define UNREACHED UINT32_MAX

typedef struct Outline {
    const Code *code;
    Region *regions; // In the order of the code.
    uint32_t region_count;
    uint32_t *region_index; // By word.
    // The regions that the entry leads to without an exception, each after all that jump forward to it.
    Region **order;
    uint32_t order_count;
    bool is_irreducible; // Some loop can be entered at more than one place.
    uint32_t set_words;  // The size of a set of slots.
    uint64_t *live;      // A set for each word.
} Outline;

// With `for_walks`, a slot counts as read wherever the collector or a deoptimisation would read it.
// Returns NULL if the code is so large that the sets would take tens of megabytes.
Outline *outline_make(const Code *code, uint32_t entry, bool for_walks, Arena *arena);

ALWAYS_INLINE Region *outline_region(const Outline *outline, uint32_t word) {
    return &outline->regions[outline->region_index[word]];
}

// The slots whose values may be read at or after the instruction.
ALWAYS_INLINE uint64_t *outline_live(const Outline *outline, uint32_t word) {
    return &outline->live[(size_t)word * outline->set_words];
}

// Adds the slots that the collector or a deoptimisation would read at the instruction.
void op_add_walked_slots(const Code *code, const Op *op, uint64_t *live);

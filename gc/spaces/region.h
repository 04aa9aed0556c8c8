// The mark-region space, after Blackburn and McKinley's Immix.
//
// Blocks are divided into lines. Marking an object marks the lines it lies on, and each run of unmarked
// lines is a hole that can be filled by bumping. Nothing is swept. Objects stay where they are, except that
// a full collection may empty the sparsest blocks. Every object here has its mark bit set, so the bits
// also tell where objects start.
#pragma once

#include "gc/evacuate.h"

enum { LINE_WORDS = 16, BLOCK_LINES = BLOCK_WORDS / LINE_WORDS };

extern uint8_t *line_marks INTERNAL;
// For each block, the words of the objects last marked in it or put there since.
extern uint16_t *block_live_words INTERNAL;
extern CopyBuffer region_hole INTERNAL;

void region_start(void);

// Notes the memory of an object that is in the space and alive.
ALWAYS_INLINE void region_occupy(Ref ref, uint32_t words) {
    uint8_t *line = &line_marks[ref / LINE_WORDS];
    uint8_t *last = &line_marks[(ref + words - 1) / LINE_WORDS];
    *line = 1;
    *last = 1;
    if (unlikely(last - line > 1)) memset(line, 1, (size_t)(last - line));
    block_live_words[block_index(ref)] += words;
}

Ref region_find_room(uint32_t words);

// A CopyAllocator.
ALWAYS_INLINE Ref region_copy(uint32_t words) {
    Ref copy = copy_buffer_take(&region_hole, words);
    if (unlikely(copy == 0)) copy = region_find_room(words);
    if (unlikely(copy == 0)) return 0;
    set_mark(copy);
    region_occupy(copy, words);
    return copy;
}

// The slot visitor's part for an object of this space, in a full collection.
ALWAYS_INLINE void region_mark(Tracer *tracer, Ref ref) {
    if (trace_mark(tracer, ref))
        region_occupy(ref, (uint32_t)(object_bytes(class_of(ref), ref) / WORD_BYTES));
}

// For `evacuate_end`: takes over the block of an object that stayed.
void region_adopt(Ref ref);

// Before a full collection. It forgets all marks, and condemns the emptiest blocks: those at most
// `occupancy` percent full, as far as their objects fit in `room` bytes.
void region_prepare(uint32_t occupancy, size_t room);
// After a full collection. It frees empty blocks and finds those with holes.
void region_reclaim(void);

// The bump space: blocks filled from one end, and emptied only by moving their objects out.
// Threads allocate in it, and a collector may copy survivors into it.
#pragma once

#include "gc/evacuate.h"

// Gives the allocator a zeroed block, if `reserve` bytes stay free. Returns its size, or 0.
size_t bump_refill(Allocator *allocator, size_t reserve);

// The size of all its blocks.
size_t bump_bytes(void);

// Gives every block of the space another kind, such as BLOCK_CONDEMNED. The space starts again empty.
void bump_hand_over(BlockKind kind);

__attribute__((cold)) Ref bump_copy_to_new_block(Tracer *tracer, uint32_t words);

// A Placer.
ALWAYS_INLINE Destination bump_place(Tracer *tracer, uint32_t words, uint32_t state) {
    Ref copy = buffer_take(&tracer->bump, words);
    return (Destination){likely(copy != 0) ? copy : bump_copy_to_new_block(tracer, words), state, false};
}

// For `evacuate_end`: keeps a block as if its objects had been copied there.
void bump_adopt(Ref block);

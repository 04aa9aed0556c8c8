// The bump space: blocks filled from one end, and emptied only by moving their objects out.
// Threads allocate in fresh blocks, and the collector copies survivors into blocks of another kind.
#pragma once

#include "gc/evacuate.h"

// Gives the allocator a fresh block, if `reserve` bytes stay free. Returns its size, or 0.
size_t bump_refill(Allocator *allocator, size_t reserve);

// The size of the fresh blocks, and of those that hold copies.
size_t bump_fresh_bytes(void);
size_t bump_copied_bytes(void);

// Condemns every block of the space, which then starts again empty.
void bump_condemn(void);

extern CopyBuffer bump_copies INTERNAL;
Ref bump_copy_to_new_block(uint32_t words);

// A CopyAllocator.
ALWAYS_INLINE Ref bump_copy(uint32_t words) {
    Ref copy = copy_buffer_take(&bump_copies, words);
    return likely(copy != 0) ? copy : bump_copy_to_new_block(words);
}

// For `evacuate_end`: keeps the block of an object that stayed, as if the object had been copied there.
void bump_adopt(Ref ref);

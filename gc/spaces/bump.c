#include "gc/spaces/bump.h"

static _Atomic size_t total_bytes;

static bool take_block(Buffer *buffer, size_t reserve) {
    Ref block = block_take(BLOCK_BUMP, reserve);
    if (block == 0) return false;
    total_bytes += BLOCK_BYTES;
    *buffer = (Buffer){block, block + BLOCK_WORDS};
    return true;
}

size_t bump_refill(Allocator *allocator, size_t reserve) {
    if (!take_block(&allocator->bump, reserve)) return 0;
    pages_zero(allocator->bump.cursor, BLOCK_BYTES);
    return BLOCK_BYTES;
}

size_t bump_bytes(void) {
    return total_bytes;
}

void bump_hand_over(BlockKind kind) {
    BlockKind *kinds = block_kinds;
    for (size_t i = 0, end = block_index(blocks_end); i < end; i++)
        kinds[i] = kinds[i] == BLOCK_BUMP ? kind : kinds[i];
    total_bytes = 0;
}

Ref bump_copy_to_new_block(Tracer *tracer, uint32_t words) {
    return take_block(&tracer->bump, 0) ? buffer_take(&tracer->bump, words) : 0;
}

void bump_adopt(Ref block) {
    clear_block_marks(block);
    block_kinds[block_index(block)] = BLOCK_BUMP;
    total_bytes += BLOCK_BYTES;
}

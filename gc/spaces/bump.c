#include "gc/spaces/bump.h"

CopyBuffer bump_copies;

static _Atomic size_t fresh_bytes;
static size_t copied_bytes;

size_t bump_refill(Allocator *allocator, size_t reserve) {
    Ref block = block_take(BLOCK_FRESH, reserve);
    if (block == 0) return 0;
    pages_zero(block, BLOCK_BYTES);
    fresh_bytes += BLOCK_BYTES;
    allocator->cursor = block;
    allocator->limit = block + BLOCK_WORDS;
    return BLOCK_BYTES;
}

size_t bump_fresh_bytes(void) {
    return fresh_bytes;
}

size_t bump_copied_bytes(void) {
    return copied_bytes;
}

void bump_condemn(void) {
    each_block(block, BLOCK_FRESH) block_kinds[block_index(block)] = BLOCK_CONDEMNED_FRESH;
    each_block(block, BLOCK_COPIED) block_kinds[block_index(block)] = BLOCK_CONDEMNED;
    fresh_bytes = 0;
    copied_bytes = 0;
    bump_copies = (CopyBuffer){0};
}

Ref bump_copy_to_new_block(uint32_t words) {
    Ref block = block_take(BLOCK_COPIED, 0);
    if (block == 0) return 0;
    copied_bytes += BLOCK_BYTES;
    bump_copies = (CopyBuffer){block + words, block + BLOCK_WORDS};
    return block;
}

void bump_adopt(Ref ref) {
    if (block_kind(ref) == BLOCK_COPIED) return;
    block_kinds[block_index(ref)] = BLOCK_COPIED;
    copied_bytes += BLOCK_BYTES;
}

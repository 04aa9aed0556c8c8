// The heap's memory, which all spaces share.
//
// Small objects live in blocks, handed out from the low end; each large object is a run of pages, handed
// out from the high end. What is handed out counts against one limit, whatever it is used for. Blocks and
// pages are named by the reference of their first word. Any thread may take them; they are given back only
// while the world is stopped.
#pragma once

#include "core/model/object.h"

#define PAGE_BYTES (4 * KB)
#define BLOCK_BYTES (32 * KB)
enum { PAGE_WORDS = PAGE_BYTES / WORD_BYTES, BLOCK_WORDS = BLOCK_BYTES / WORD_BYTES };

// What a block holds. The order matters: the tracing loops test ranges of it.
typedef enum BlockKind : uint8_t {
    BLOCK_FREE,      // Nothing. So is block 0, where null points.
    BLOCK_CELLS,     // Cells of one size, of the free-list space.
    BLOCK_REGION,    // Lines of the mark-region space.
    BLOCK_LARGE,     // Pages of large objects.
    BLOCK_BUMP,      // Objects that were allocated or copied by bumping, and that a collection will move out.
    BLOCK_CONDEMNED, // Objects that the collection in progress is moving out.
} BlockKind;

extern BlockKind *block_kinds INTERNAL;
// No block at or above this reference has ever held small objects.
extern Ref blocks_end INTERNAL;
// The size of the address space. It is larger than -Xmx, so that large objects do not fail for fragmentation.
extern size_t heap_address_bytes INTERNAL;

ALWAYS_INLINE uint32_t block_index(Ref ref) {
    return ref / BLOCK_WORDS;
}

ALWAYS_INLINE BlockKind block_kind(Ref ref) {
    return block_kinds[block_index(ref)];
}

// Runs the following statement for each block of one kind.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define each_block(block, kind)                                             \
    for (Ref block = BLOCK_WORDS; block < blocks_end; block += BLOCK_WORDS) \
        if (block_kind(block) == (kind))
// NOLINTEND(bugprone-macro-parentheses)

// Reserves the address space for a heap that may grow to `max_bytes`. Returns false if there is none.
bool pages_start(size_t max_bytes);
// Reserves a zeroed side table with one byte for every `heap_bytes_per_byte` of the address space.
void *pages_side_table(size_t heap_bytes_per_byte);
// The same, for a table that pauses go through at random, and so in huge pages.
void *pages_dense_side_table(size_t heap_bytes_per_byte);
// The bytes of side table that describe the part of the heap that has been used.
size_t pages_side_table_bytes(void);

// Has the kernel supply so much of the heap now, with its dense side tables.
void pages_touch(size_t bytes);

void pages_set_limit(size_t bytes);
size_t pages_limit(void);
size_t pages_used(void);

// The bytes that may still be taken.
size_t pages_room(void);

// These return 0 unless `reserve` bytes stay free below the limit. What they return is not zeroed.
Ref block_take(BlockKind kind, size_t reserve);
// For a collector that will pause before the heap is full: after `left` more bytes, and then needing
// `reserve`.
void pages_expect_pause(size_t reserve, size_t left);
Ref pages_take(size_t bytes, size_t reserve);
// Zeroes what was just taken, unless it has never been written.
void pages_zero(Ref start, size_t bytes);
// Frees a block, or a run of pages.
void pages_free(Ref start, size_t bytes);
// Frees every block of one kind.
void blocks_free_all(BlockKind kind);
// Called after each collection.
void pages_collected(void);

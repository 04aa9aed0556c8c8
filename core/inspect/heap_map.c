#include "core/inspect/heap_map.h"

#include "core/inspect/patterns.h"
#include "gc/barriers.h"
#include "gc/walk.h"

enum { CELL_WORDS = 32, BLOCK_CELL_COUNT = BLOCK_WORDS / CELL_WORDS, LEVELS = 4 };

typedef struct Cell {
    uint8_t words;
    uint8_t own_words;
} Cell;

const char *block_kind_title(BlockKind kind) {
    static const char *const titles[BLOCK_KIND_COUNT] = {
        "free", "free-list space", "mark-region space", "large object space", "bump space", "being emptied"};
    if (collector->has_nursery && kind == BLOCK_BUMP) return "young (bump space)";
    if (collector->has_nursery && kind == BLOCK_REGION) return "old (mark-region space)";
    return titles[kind];
}

// `cells` has an array for each block in use.
static void paint_object(const Walk *walk, Ref ref) {
    Cell **cells = walk->context;
    const Class *class = class_of(ref);
    bool is_own = class_is_programs(class_element(class));
    for (size_t at = ref, end = at + object_bytes(class, ref) / WORD_BYTES; at < end;) {
        size_t words = MIN(end - at, CELL_WORDS - at % CELL_WORDS);
        // A faulty collector may have freed the block.
        if (cells[at / BLOCK_WORDS] == NULL) return;
        Cell *cell = &cells[at / BLOCK_WORDS][at / CELL_WORDS % BLOCK_CELL_COUNT];
        cell->words += words;
        cell->own_words += is_own ? words : 0;
        at += words;
    }
}

static void add_block(Text *out, size_t index, const Cell *cells) {
    char letters[BLOCK_CELL_COUNT];
    int length = 0;
    for (int i = 0; i < BLOCK_CELL_COUNT; i++) {
        int level = (cells[i].words * LEVELS + CELL_WORDS - 1) / CELL_WORDS;
        letters[i] = (char)((2 * cells[i].own_words > cells[i].words ? 'A' : 'a') + MIN(level, LEVELS));
        if (level > 0) length = i + 1;
    }
    text_add(out, "[%zu,%u,\"%.*s\"],", index, block_kinds[index], length, letters);
}

bool heap_map_add(Text *out, size_t room) {
    enum { MOST_BYTES_FOR_BLOCK = BLOCK_CELL_COUNT + 16 };
    size_t count = heap_address_bytes / BLOCK_BYTES;
    size_t used = 0;
    for (size_t i = 0; i < count; i++) used += block_kinds[i] != BLOCK_FREE;
    if (used * MOST_BYTES_FOR_BLOCK + 2 > room) return false;

    Arena arena = {0};
    Cell **cells = ARENA_NEW(&arena, Cell *, count);
    for (size_t i = 0; i < count; i++) {
        if (block_kinds[i] != BLOCK_FREE) cells[i] = ARENA_NEW(&arena, Cell, BLOCK_CELL_COUNT);
    }
    walk_heap(&(Walk){.visit_object = paint_object, .context = (void *)cells});
    text_add(out, "[");
    for (size_t i = 0; i < count; i++) {
        if (cells[i] != NULL) add_block(out, i, cells[i]);
    }
    out->count -= used > 0;
    text_add(out, "]");
    arena_release(&arena);
    return true;
}

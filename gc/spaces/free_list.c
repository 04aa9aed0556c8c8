#include "gc/spaces/free_list.h"

#include "gc/allocator.h"
#include "gc/trace.h"

// A thread takes about this much at a time. Whole blocks would tie up a megabyte for each thread.
enum { SWEEP_WORDS = 1024 };

typedef struct SizeClass {
    pthread_mutex_t lock;
    RefList unswept; // Blocks with free cells, the lowest last.
    Ref cursor;      // The part of the current block that is still to be swept.
    Ref limit;
} SizeClass;

static SizeClass size_classes[SIZE_CLASS_COUNT];
static uint8_t *block_size_classes;

void free_list_start(void) {
    block_size_classes = pages_side_table(BLOCK_BYTES);
}

static bool start_next_block(uint8_t size_class) {
    SizeClass *sweep = &size_classes[size_class];
    Ref block = sweep->unswept.count > 0 ? vector_pop(&sweep->unswept) : block_take(BLOCK_CELLS, 0);
    if (block == 0) return false;
    block_size_classes[block_index(block)] = size_class;
    sweep->cursor = block;
    sweep->limit = block + BLOCK_WORDS - BLOCK_WORDS % size_class_words[size_class];
    return true;
}

static bool claim_cells(uint8_t size_class, Ref *start, Ref *end) {
    SizeClass *sweep = &size_classes[size_class];
    uint32_t words = size_class_words[size_class];
    pthread_mutex_lock(&sweep->lock);
    bool claimed = sweep->cursor < sweep->limit || start_next_block(size_class);
    if (claimed) {
        *start = sweep->cursor;
        *end = sweep->cursor += MIN(SWEEP_WORDS / words * words, sweep->limit - sweep->cursor);
    }
    pthread_mutex_unlock(&sweep->lock);
    return claimed;
}

// Zeroes the unmarked cells, a run at a time, and links them in rising order. Returns their size in words.
static size_t sweep_cells(Ref *list, Ref start, Ref end, uint32_t words) {
    size_t swept = 0;
    for (Ref cell = start; cell < end; cell += words) {
        Ref run = cell;
        while (cell < end && !is_marked(cell)) cell += words;
        if (cell == run) continue;
        memset(object_at(run), 0, (cell - run) * WORD_BYTES);
        swept += cell - run;
        for (; run < cell; run += words) {
            *list = run;
            list = (Ref *)object_at(run);
        }
    }
    return swept;
}

size_t free_list_refill(Allocator *allocator, size_t bytes) {
    uint8_t size_class = size_class_of_words[bytes / WORD_BYTES];
    size_t words = 0;
    for (Ref start = 0, end = 0; words == 0 && claim_cells(size_class, &start, &end);) {
        words = sweep_cells(&allocator->free_cells[size_class], start, end, size_class_words[size_class]);
    }
    return words * WORD_BYTES;
}

void free_list_prepare(void) {
    for (SizeClass *sweep = size_classes; sweep < size_classes + SIZE_CLASS_COUNT; sweep++) {
        sweep->unswept.count = 0;
        sweep->cursor = sweep->limit = 0;
    }
    each_block(block, BLOCK_CELLS) clear_block_marks(block);
}

void free_list_reclaim(void) {
    for (Ref block = blocks_end - BLOCK_WORDS; block > 0; block -= BLOCK_WORDS) {
        if (block_kind(block) != BLOCK_CELLS) continue;
        uint32_t live = block_live_words[block_index(block)];
        uint8_t size_class = block_size_classes[block_index(block)];
        if (live == 0) {
            block_kinds[block_index(block)] = BLOCK_CONDEMNED;
        } else if (live + size_class_words[size_class] <= BLOCK_WORDS) {
            vector_push(&size_classes[size_class].unswept, block);
        }
    }
    blocks_free_all(BLOCK_CONDEMNED);
}

bool free_list_holds(Ref ref) {
    uint8_t size_class = block_size_classes[block_index(ref)];
    const SizeClass *sweep = &size_classes[size_class];
    if (ref % BLOCK_WORDS % size_class_words[size_class] != 0) return false;
    if (is_marked(ref)) return true;
    // An unmarked object must have been allocated since the last collection, so in a part already swept.
    Ref block = ref - ref % BLOCK_WORDS;
    bool block_unswept = sweep->unswept.count > 0 && block >= sweep->unswept.items[sweep->unswept.count - 1];
    return !block_unswept && (ref < sweep->cursor || ref >= sweep->limit);
}

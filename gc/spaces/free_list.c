#include "gc/spaces/free_list.h"

#include "gc/allocator.h"
#include "gc/trace.h"

// A thread takes about this much at a time. Whole blocks would tie up a megabyte for each thread.
enum { SWEEP_WORDS = 1024 };
// In place of a size class: the block's objects have any sizes, and are not in line with any cells.
enum { MIXED = SIZE_CLASS_COUNT };

typedef struct SizeClass {
    pthread_mutex_t lock;
    RefList unswept; // Blocks with free cells, the lowest last.
    Ref cursor;      // The part of the current block that is still to be swept.
    Ref limit;
} SizeClass;

static SizeClass size_classes[SIZE_CLASS_COUNT + 1];
static uint8_t *block_size_classes; // Or MIXED.
// The last collection freed few whole blocks.
static bool is_calcified;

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

// A free list that is being built, in rising order.
typedef struct Sweep {
    Ref *tail;
    uint32_t cell_words;
    size_t words;
} Sweep;

// Zeroes and links as many cells as fit between two words.
ALWAYS_INLINE void add_cells(Sweep *sweep, Ref start, Ref end) {
    if (end - start < sweep->cell_words) return;
    memset(object_at(start), 0, (end - start) * WORD_BYTES);
    for (; start + sweep->cell_words <= end; start += sweep->cell_words) {
        *sweep->tail = start;
        sweep->tail = (Ref *)object_at(start);
        sweep->words += sweep->cell_words;
    }
}

static void sweep_cells(Sweep *sweep, Ref start, Ref end) {
    for (Ref cell = start; cell < end; cell += sweep->cell_words) {
        Ref run = cell;
        while (cell < end && !is_marked(cell)) cell += sweep->cell_words;
        add_cells(sweep, run, cell);
    }
}

// Makes cells in the gaps between the marked objects of any block.
static void sweep_gaps(Sweep *sweep, Ref block) {
    Ref gap = block;
    for (Ref start = block; start < block + BLOCK_WORDS; start += 64) {
        for (uint64_t bits = mark_bits[start / 64]; bits != 0;) {
            Ref object = next_marked(start, &bits);
            add_cells(sweep, gap, object);
            gap = object + object_words(class_of(object), object_at(object));
        }
    }
    add_cells(sweep, gap, block + BLOCK_WORDS);
    if (sweep->words > 0) block_size_classes[block_index(block)] = MIXED;
}

static void sweep_blocks_of(Sweep *sweep, SizeClass *owner) {
    while (sweep->words == 0) {
        pthread_mutex_lock(&owner->lock);
        Ref block = owner->unswept.count > 0 ? vector_pop(&owner->unswept) : 0;
        pthread_mutex_unlock(&owner->lock);
        if (block == 0) return;
        sweep_gaps(sweep, block);
    }
}

size_t free_list_refill(Allocator *allocator, size_t bytes) {
    uint8_t size_class = size_class_of_words[bytes / WORD_BYTES];
    Sweep sweep = {&allocator->free_cells[size_class], size_class_words[size_class], 0};
    for (Ref start = 0, end = 0; sweep.words == 0 && claim_cells(size_class, &start, &end);)
        sweep_cells(&sweep, start, end);
    sweep_blocks_of(&sweep, &size_classes[MIXED]);
    for (size_t other = SIZE_CLASS_COUNT; is_calcified && other-- > 0;)
        sweep_blocks_of(&sweep, &size_classes[other]);
    return sweep.words * WORD_BYTES;
}

void free_list_prepare(void) {
    each_block(block, BLOCK_CELLS) clear_block_marks(block);
}

void free_list_reclaim(void) {
    for (SizeClass *sweep = size_classes; sweep <= size_classes + MIXED; sweep++) {
        sweep->unswept.count = 0;
        sweep->cursor = sweep->limit = 0;
    }
    for (Ref block = blocks_end - BLOCK_WORDS; block > 0; block -= BLOCK_WORDS) {
        if (block_kind(block) != BLOCK_CELLS) continue;
        uint32_t live = block_live_words[block_index(block)];
        uint8_t size_class = block_size_classes[block_index(block)];
        if (live == 0) {
            block_kinds[block_index(block)] = BLOCK_CONDEMNED;
        } else if (live + (size_class == MIXED ? 1 : size_class_words[size_class]) <= BLOCK_WORDS) {
            vector_push(&size_classes[size_class].unswept, block);
        }
    }
    blocks_free_all(BLOCK_CONDEMNED);
    is_calcified = pages_room() < pages_limit() / 8;
}

bool free_list_holds(Ref ref) {
    uint8_t size_class = block_size_classes[block_index(ref)];
    const SizeClass *sweep = &size_classes[size_class];
    if (size_class != MIXED && ref % BLOCK_WORDS % size_class_words[size_class] != 0) return false;
    if (is_marked(ref)) return true;
    // An unmarked object must have been allocated since the last collection, so in a part already swept.
    Ref block = ref - ref % BLOCK_WORDS;
    bool block_unswept = sweep->unswept.count > 0 && block >= sweep->unswept.items[sweep->unswept.count - 1];
    return !block_unswept && (ref < sweep->cursor || ref >= sweep->limit);
}

#include "gc/spaces/region.h"

uint8_t *line_marks;
uint16_t *block_live_words;
CopyBuffer region_hole;

// Blocks with holes that have not been looked at since the last full collection.
static RefList recyclable;
// Where the search for the next hole goes on, or 0 between blocks.
static Ref search;
// A whole block, for objects of several lines that do not fit the hole at hand. Otherwise each such object
// would waste all the small holes that it skipped.
static CopyBuffer overflow;

void region_start(void) {
    line_marks = pages_side_table(LINE_WORDS * WORD_BYTES);
    block_live_words = pages_side_table(BLOCK_BYTES / sizeof(uint16_t));
}

static bool take_whole_block(CopyBuffer *buffer) {
    Ref block = block_take(BLOCK_REGION, 0);
    if (block != 0) *buffer = (CopyBuffer){block, block + BLOCK_WORDS};
    return block != 0;
}

static bool take_next_hole(void) {
    while (search != 0 || recyclable.count > 0) {
        if (search == 0) search = vector_pop(&recyclable);
        const uint8_t *first = &line_marks[search / LINE_WORDS];
        const uint8_t *end = &line_marks[(size_t)(block_index(search) + 1) * BLOCK_LINES];
        const uint8_t *start = memchr(first, 0, (size_t)(end - first));
        const uint8_t *stop = start == NULL ? NULL : memchr(start, 1, (size_t)(end - start));
        search = stop == NULL ? 0 : (Ref)(stop - line_marks) * LINE_WORDS;
        if (start == NULL) continue;
        region_hole.cursor = (Ref)(start - line_marks) * LINE_WORDS;
        region_hole.limit = (Ref)((stop == NULL ? end : stop) - line_marks) * LINE_WORDS;
        return true;
    }
    return false;
}

Ref region_find_room(uint32_t words) {
    Ref room = 0;
    if (words > LINE_WORDS) {
        room = copy_buffer_take(&overflow, words);
        if (room == 0 && take_whole_block(&overflow)) room = copy_buffer_take(&overflow, words);
    }
    while (room == 0 && (take_next_hole() || take_whole_block(&region_hole))) {
        room = copy_buffer_take(&region_hole, words);
    }
    return room;
}

void region_adopt(Ref ref) {
    if (block_kind(ref) != BLOCK_REGION) {
        block_kinds[block_index(ref)] = BLOCK_REGION;
        vector_push(&recyclable, ref - ref % BLOCK_WORDS);
    }
    set_mark(ref);
    region_occupy(ref, (uint32_t)(object_bytes(class_of(ref), ref) / WORD_BYTES));
}

static uint32_t percent_full(Ref block) {
    return block_live_words[block_index(block)] * 100U / BLOCK_WORDS;
}

static void condemn_emptiest(uint32_t occupancy, size_t room) {
    size_t bytes_at[101] = {0};
    each_block(block, BLOCK_REGION) bytes_at[percent_full(block)] +=
        block_live_words[block_index(block)] * WORD_BYTES;
    uint32_t cutoff = 0;
    while (cutoff < occupancy && bytes_at[cutoff] <= room) room -= bytes_at[cutoff++];
    each_block(block, BLOCK_REGION) {
        size_t bytes = block_live_words[block_index(block)] * WORD_BYTES;
        if (percent_full(block) > cutoff || (percent_full(block) == cutoff && bytes > room)) continue;
        if (percent_full(block) == cutoff) room -= bytes;
        block_kinds[block_index(block)] = BLOCK_CONDEMNED;
    }
}

void region_prepare(uint32_t occupancy, size_t room) {
    RefList blocks = {0};
    each_block(block, BLOCK_REGION) vector_push(&blocks, block);
    condemn_emptiest(occupancy, room);
    vector_each(block, &blocks) {
        clear_block_marks(*block);
        memset(&line_marks[*block / LINE_WORDS], 0, BLOCK_LINES);
        block_live_words[block_index(*block)] = 0;
    }
    vector_free(&blocks);
    // Until the trace is over, no one can tell a hole from an object that has not been marked yet.
    recyclable.count = 0;
    search = 0;
    region_hole = overflow = (CopyBuffer){0};
}

void region_reclaim(void) {
    recyclable.count = 0;
    region_hole = overflow = (CopyBuffer){0};
    for (Ref block = blocks_end - BLOCK_WORDS; block > 0; block -= BLOCK_WORDS) {
        if (block_kind(block) != BLOCK_REGION) continue;
        if (block_live_words[block_index(block)] == 0) {
            pages_free(block, BLOCK_BYTES);
        } else if (memchr(&line_marks[block / LINE_WORDS], 0, BLOCK_LINES) != NULL) {
            vector_push(&recyclable, block);
        }
    }
}

#include "gc/spaces/region.h"

#include "gc/barriers.h"
#include "gc/compact.h"
#include "gc/spaces/large.h"

// Percentages of a block that are live: up to the first it is worth evacuating, up to the second worth
// compacting, and up to the third worth searching for holes.
enum { SPARSE = 50, LOOSE = 85, RECYCLABLE = 85 };

typedef struct Recyclable {
    Ref start; // Where the search for holes starts. No object lies across this.
    uint32_t free_words;
} Recyclable;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static VECTOR(Recyclable) recyclable; // The lowest block last.
static _Atomic size_t recyclable_words;
// While the program runs beside a trace, the marks of the trace before. Otherwise NULL.
static const uint64_t *earlier_marks;

static void recycle(Ref start, uint32_t free_words) {
    vector_push(&recyclable, (Recyclable){start, free_words});
    recyclable_words += free_words;
}

static void recycle_if_worthwhile(Ref block) {
    uint32_t live = block_live_words[block_index(block)];
    if (live * 100 <= RECYCLABLE * BLOCK_WORDS) recycle(block, BLOCK_WORDS - live);
}

static void forget_recyclable(void) {
    recyclable.count = 0;
    recyclable_words = 0;
}

static Ref take_recyclable(void) {
    if (load_relaxed(&recyclable_words) == 0) return 0;
    pthread_mutex_lock(&lock);
    Recyclable next = recyclable.count > 0 ? vector_pop(&recyclable) : (Recyclable){0};
    recyclable_words -= next.free_words;
    pthread_mutex_unlock(&lock);
    return next.start;
}

size_t region_recyclable_bytes(void) {
    return recyclable_words * WORD_BYTES;
}

// The first hole from `at` to the end of its block. The mark bits tell only where objects start, so the size
// of the last object before a free line is read from its header.
static bool find_hole(Buffer *hole, Ref at) {
    _Static_assert(LINE_WORDS == 16, "the mark bits of a line are a uint16_t");
    const uint16_t *lines = (const uint16_t *)(earlier_marks != NULL ? earlier_marks : mark_bits);
    Ref end = at - at % BLOCK_WORDS + BLOCK_WORDS;
    while (at < end && (lines[at / LINE_WORDS] != 0 || at % LINE_WORDS != 0)) {
        uint32_t starts = lines[at / LINE_WORDS];
        Ref next_line = at - at % LINE_WORDS + LINE_WORDS;
        at = next_line;
        if (starts == 0 || next_line == end || lines[next_line / LINE_WORDS] != 0) continue;
        Ref last = next_line - LINE_WORDS + 31 - (Ref)__builtin_clz(starts);
        at = MAX(at, last + object_words(class_of(last), object_at(last)));
    }
    if (at == end) return false;
    Ref limit = at;
    while (limit < end && lines[limit / LINE_WORDS] == 0) limit += LINE_WORDS;
    *hole = (Buffer){at, limit};
    return true;
}

// Whoever has a hole also has the rest of its block.
static bool take_next_hole(Buffer *hole) {
    if (hole->limit % BLOCK_WORDS != 0 && find_hole(hole, hole->limit)) return true;
    *hole = (Buffer){0};
    for (Ref start = take_recyclable(); start != 0; start = take_recyclable()) {
        if (find_hole(hole, start)) return true;
    }
    return false;
}

static bool take_whole_block(Buffer *buffer, size_t reserve) {
    Ref block = block_take(BLOCK_REGION, reserve);
    if (block != 0) *buffer = (Buffer){block, block + BLOCK_WORDS};
    return block != 0;
}

// Makes one of two buffers fit an object, and returns it, or NULL. An object of several lines goes to a whole
// block of its own kind, `overflow`. Otherwise it would waste all the small holes that it skipped.
static Buffer *make_room(Buffer *hole, Buffer *overflow, uint32_t words, size_t reserve) {
    if (words > LINE_WORDS &&
        (words <= overflow->limit - overflow->cursor || take_whole_block(overflow, reserve)))
        return overflow;
    while (words > hole->limit - hole->cursor) {
        if (!take_next_hole(hole) && !take_whole_block(hole, reserve)) return NULL;
    }
    return hole;
}

Ref region_find_room(Tracer *tracer, uint32_t words) {
    if (load_relaxed(&recyclable_words) == 0 && tracer->hole.limit % BLOCK_WORDS == 0 &&
        pages_room() < BLOCK_BYTES)
        return buffer_take(&tracer->overflow, words);
    Buffer *buffer = make_room(&tracer->hole, &tracer->overflow, words, 0);
    return buffer != NULL ? buffer_take(buffer, words) : 0;
}

// Prepares memory that the program is to allocate in. How much of it will survive is unknown, so the block
// counts as full until it has been traced.
static void open_to_program(Buffer buffer) {
    size_t words = buffer.limit - buffer.cursor;
    memset(object_at(buffer.cursor), 0, words * WORD_BYTES);
    block_live_words[block_index(buffer.cursor)] = BLOCK_WORDS;
    if (earlier_marks != NULL) memset(mark_byte(buffer.cursor), UINT8_MAX, words / 8);
}

// The fast path bumps in one buffer only. So an object that goes to the overflow block is lent just its own
// words, and the hole waits in a spare buffer until the next refill.
size_t region_refill(Allocator *allocator, size_t bytes, size_t reserve) {
    Buffer *waiting = &allocator->spare[0];
    Buffer *overflow = &allocator->spare[1];
    uint32_t words = (uint32_t)(bytes / WORD_BYTES);
    Buffer hole = waiting->limit != 0 ? *waiting : allocator->bump;
    Ref old_limits[] = {hole.limit, overflow->limit};
    Buffer *buffer = make_room(&hole, overflow, words, reserve);
    if (hole.limit != old_limits[0] && hole.limit != 0) open_to_program(hole);
    if (overflow->limit != old_limits[1]) open_to_program(*overflow);
    if (buffer == overflow) {
        // A hole that is empty and ends a block leads nowhere, and keeps the lent words from being taken for
        // one.
        *waiting = hole.limit != 0 ? hole : (Buffer){BLOCK_WORDS, BLOCK_WORDS};
        Ref object = buffer_take(overflow, words);
        allocator->bump = (Buffer){object, object + words};
    } else {
        *waiting = (Buffer){0};
        allocator->bump = hole;
    }
    return buffer != NULL ? (allocator->bump.limit - allocator->bump.cursor) * WORD_BYTES : 0;
}

void region_adopt(Ref block) {
    block_kinds[block_index(block)] = BLOCK_REGION;
    recycle_if_worthwhile(block);
}

static void keep_buffer(Buffer buffer) {
    Ref start = (Ref)align_up(buffer.cursor, LINE_WORDS);
    if (start % BLOCK_WORDS != 0) recycle(start, BLOCK_WORDS - start % BLOCK_WORDS);
}

void region_keep_buffers(void) {
    each_tracer(tracer) {
        keep_buffer(tracer->hole);
        keep_buffer(tracer->overflow);
    }
}

ALWAYS_INLINE void mark_or_defer(Tracer *tracer, Ref *slot) {
    Ref ref = *slot;
    if (block_kind(ref) == BLOCK_CONDEMNED) {
        trace_defer(tracer, slot);
    } else if (ref != 0) {
        trace_mark(tracer, ref);
    }
}

ALWAYS_INLINE Found move_to_region(Tracer *tracer, Ref *slot) {
    return evacuate(tracer, slot, region_place);
}

DEFINE_TRACE(evacuating, mark_or_defer, move_to_region);

static uint32_t percent_full(Ref block) {
    return MIN(block_live_words[block_index(block)] * 100U / BLOCK_WORDS, 100);
}

// Goes by what was live at the last collection, and has been copied in since.
static void condemn_sparsest(size_t room) {
    size_t bytes_at[101] = {0};
    each_block(block, BLOCK_REGION) bytes_at[percent_full(block)] +=
        block_live_words[block_index(block)] * WORD_BYTES;
    uint32_t cutoff = 0;
    while (cutoff < SPARSE && bytes_at[cutoff] <= room) room -= bytes_at[cutoff++];
    each_block(block, BLOCK_REGION) {
        size_t bytes = block_live_words[block_index(block)] * WORD_BYTES;
        uint32_t percent = percent_full(block);
        clear_block_marks(block);
        if (percent > cutoff || (percent == cutoff && bytes >= room)) continue;
        if (percent == cutoff) room -= bytes;
        block_kinds[block_index(block)] = BLOCK_CONDEMNED;
    }
}

void region_trace(Collection *collection, size_t room) {
    condemn_sparsest(room);
    large_prepare();
    // Until the trace is over, no one can tell a hole from an object that has not been marked yet.
    forget_recyclable();
    bool moves = memchr(block_kinds, BLOCK_CONDEMNED, block_index(blocks_end)) != NULL;
    evacuate_begin(trace_begin(collection, moves ? &evacuating : trace_marking()));
    trace_roots(collection);
    trace_end(collection);
    evacuate_end(region_adopt);
}

// Frees the empty blocks. Returns the bytes that compacting the others would free.
static size_t free_empty_blocks(void) {
    size_t scattered = 0;
    each_block(block, BLOCK_REGION) {
        uint32_t live = block_live_words[block_index(block)];
        if (live == 0) block_kinds[block_index(block)] = BLOCK_CONDEMNED;
        if (live != 0 && percent_full(block) < LOOSE) scattered += (BLOCK_WORDS - live) * WORD_BYTES;
    }
    blocks_free_all(BLOCK_CONDEMNED);
    return scattered;
}

// A nursery can use only whole blocks. Otherwise holes will do, unless the program has just run out of memory
// with most of it still in holes that were too small.
static bool is_fragmented(const Collection *collection, size_t scattered) {
    if (scattered < pages_limit() / 8 || scattered < pages_room()) return false;
    size_t unused = pages_limit() - MIN(collection->bytes_before, pages_limit());
    size_t freed = collection->bytes_before - MIN(collection->bytes_after, collection->bytes_before);
    return collector->has_nursery || (collection->effort == EFFORT_ANY && unused > 2 * freed);
}

void region_reclaim(Collection *collection) {
    earlier_marks = NULL;
    large_reclaim();
    size_t scattered = free_empty_blocks();
    // After concurrent marking, every word of what was allocated meanwhile has a mark, and not only those
    // that start objects. The compactor could not read that.
    bool marks_are_exact = collection->kind == PAUSE_FULL;
    if (marks_are_exact && collection->effort >= EFFORT_COMPACT) {
        compact(collection, BLOCK_REGION, 100);
    } else if (marks_are_exact && is_fragmented(collection, scattered)) {
        compact(collection, BLOCK_REGION, LOOSE);
    }
    forget_recyclable();
    for (Ref block = blocks_end - BLOCK_WORDS; block > 0; block -= BLOCK_WORDS) {
        if (block_kind(block) == BLOCK_REGION) recycle_if_worthwhile(block);
    }
}

uint64_t *region_begin_marking(uint64_t *clear_bits) {
    uint64_t *old = mark_bits;
    earlier_marks = old;
    mark_bits = clear_bits;
    memset(block_live_words, 0, block_index(blocks_end) * sizeof(uint32_t));
    return old;
}

const char *region_check_edge(Ref holder, const Ref *slot, bool collected) {
    (void)holder;
    bool is_dead = collected && block_kind(*slot) != BLOCK_BUMP && !is_marked(*slot);
    return is_dead ? "it refers to an object that the collection did not mark" : NULL;
}

#include "gc/pages.h"

#include <string.h>
#include <sys/mman.h>

#include "core/base/log.h"
#include "core/base/memory.h"
#include "core/base/options.h"

#define HUGE_PAGE_BYTES (2 * MB)
enum { BLOCK_PAGES = BLOCK_BYTES / PAGE_BYTES };
_Static_assert(BLOCK_PAGES == 8, "a byte holds a bit for each page of a block");

BlockKind *block_kinds;
Ref blocks_end = BLOCK_WORDS;
size_t heap_address_bytes;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static size_t block_count;
static size_t max_heap;
static size_t limit;
static _Atomic size_t used;
static size_t large_bytes;

// A bit for each page.
static uint8_t *taken;
static uint8_t *written;

static size_t lowest_free_block = 1;
// Large objects are placed downwards from here, so that they and the blocks meet inside -Xmx.
static size_t large_cursor;
// The blocks with a page that is taken or written: those that take up real memory.
static size_t resident_blocks;
static double side_bytes_per_byte;

typedef struct DenseTable {
    char *start;
    size_t heap_bytes_per_byte;
    size_t touched_bytes;
} DenseTable;

static VECTOR(DenseTable) dense_tables;

// Memory that is about to be needed.
typedef struct Untouched {
    char *start;
    size_t bytes;
} Untouched;

// `pages_zero` reads the bits of its own pages at any time, and they may share a byte with these.
static void note_written(size_t block, uint8_t bits) {
    __atomic_store_n(&written[block], written[block] | bits, __ATOMIC_RELAXED);
}

static bool is_written(size_t page) {
    return (__atomic_load_n(&written[page / BLOCK_PAGES], __ATOMIC_RELAXED) >> page % BLOCK_PAGES & 1) != 0;
}

static size_t side_table_size(size_t heap_bytes_per_byte) {
    return align_up(heap_address_bytes / heap_bytes_per_byte + 1, HUGE_PAGE_BYTES);
}

void *pages_side_table(size_t heap_bytes_per_byte) {
    void *table = memory_reserve(side_table_size(heap_bytes_per_byte), HUGE_PAGE_BYTES);
    if (table == NULL) refuse("cannot reserve address space for the heap's side tables");
    side_bytes_per_byte += 1.0 / (double)heap_bytes_per_byte;
    return table;
}

void *pages_dense_side_table(size_t heap_bytes_per_byte) {
    void *table = pages_side_table(heap_bytes_per_byte);
    // For a small heap, a huge page would be mostly waste.
    if (max_heap / heap_bytes_per_byte >= HUGE_PAGE_BYTES / 4)
        madvise(table, side_table_size(heap_bytes_per_byte), MADV_HUGEPAGE);
    vector_push(&dense_tables, (DenseTable){table, heap_bytes_per_byte, 0});
    return table;
}

size_t pages_side_table_bytes(void) {
    return (size_t)(side_bytes_per_byte * (double)(resident_blocks * BLOCK_BYTES));
}

bool pages_start(size_t max_bytes) {
    max_heap = max_bytes;
    // The last block stays unused, so that the end of every block is a reference too.
    block_count = MIN(align_up(3 * max_bytes, 2 * MB), MAX_HEAP_BYTES - BLOCK_BYTES) / BLOCK_BYTES;
    heap_address_bytes = block_count * BLOCK_BYTES;
    if (!address_space_reserve(align_up(heap_address_bytes, 2 * MB))) return false;
    madvise(heap_base, heap_address_bytes, MADV_HUGEPAGE);
    block_kinds = pages_side_table(BLOCK_BYTES);
    taken = pages_side_table(BLOCK_BYTES);
    written = pages_side_table(BLOCK_BYTES);
    taken[0] = UINT8_MAX;
    pages_collected();
    return true;
}

void pages_set_limit(size_t bytes) {
    limit = bytes;
}

size_t pages_limit(void) {
    return limit;
}

size_t pages_used(void) {
    return used;
}

size_t pages_room(void) {
    size_t now = used;
    return limit - MIN(now, limit);
}

// Returns free blocks to the kernel once the heap holds clearly more memory than it may use. That happens
// when it has shrunk, and when memory passes between large objects and small.
static void trim(void) {
    size_t allowed = MIN(2 * limit, max_heap) / BLOCK_BYTES;
    if (resident_blocks <= allowed + allowed / 32 + 256) return;
    for (size_t end = block_count; end > 1 && resident_blocks > allowed; end--) {
        size_t start = end;
        while (taken[start - 1] == 0 && written[start - 1] != 0 && resident_blocks > allowed) {
            written[--start] = 0;
            resident_blocks--;
        }
        if (start == end) continue;
        memory_discard(heap_base + start * BLOCK_BYTES, (end - start) * BLOCK_BYTES);
        end = start + 1;
    }
}

// The bits, in one block's byte, of the pages from `first` up to `end`.
static uint8_t page_bits(size_t block, size_t first, size_t end) {
    size_t low = MAX(first, block * BLOCK_PAGES) - block * BLOCK_PAGES;
    size_t high = MIN(end - block * BLOCK_PAGES, BLOCK_PAGES);
    return (uint8_t)((1U << high) - (1U << low));
}

static Ref claim(size_t first, size_t count, BlockKind kind) {
    for (size_t block = first / BLOCK_PAGES; block * BLOCK_PAGES < first + count; block++) {
        resident_blocks += (taken[block] | written[block]) == 0;
        taken[block] |= page_bits(block, first, first + count);
        block_kinds[block] = kind;
    }
    used += count * PAGE_BYTES;
    if (kind == BLOCK_LARGE) large_bytes += count * PAGE_BYTES;
    trim();
    return (Ref)(first * PAGE_WORDS);
}

// The kernel is slow to supply memory, which is better waited for by one thread than in a pause. So as the
// heap fills, this picks the huge pages of the reserve, one at a time, for the caller to touch. `left` is
// what can be allocated before the pause.
static Untouched reserve_to_touch(size_t reserve, size_t left) {
    enum { RUN = HUGE_PAGE_BYTES / BLOCK_BYTES };
    if (left >= reserve) return (Untouched){0};
    size_t first = (used - large_bytes + reserve - left) / BLOCK_BYTES / RUN * RUN;
    size_t last = first + RUN - 1;
    if (last >= block_count || (taken[last] | written[last]) != 0) return (Untouched){0};
    for (size_t block = first; block <= last; block++) {
        resident_blocks += (taken[block] | written[block]) == 0;
        note_written(block, (uint8_t)~taken[block]);
    }
    return (Untouched){heap_base + first * BLOCK_BYTES, HUGE_PAGE_BYTES};
}

// The same for the side tables that a pause will need, once the heap is a third full.
static Untouched table_to_touch(size_t reserve) {
    enum { STEP = 64 * KB };
    vector_each(table, &dense_tables) {
        size_t wanted = MIN(used - large_bytes + reserve, limit) / table->heap_bytes_per_byte;
        if (3 * used < limit || table->touched_bytes >= wanted) continue;
        table->touched_bytes += STEP;
        return (Untouched){table->start + table->touched_bytes - STEP, STEP};
    }
    return (Untouched){0};
}

Ref block_take(BlockKind kind, size_t reserve) {
    if (pages_room() < BLOCK_BYTES) return 0;
    Ref block = 0;
    pthread_mutex_lock(&lock);
    if (used + BLOCK_BYTES + reserve <= limit) {
        const uint8_t *found = memchr(taken + lowest_free_block, 0, block_count - lowest_free_block);
        lowest_free_block = found != NULL ? (size_t)(found - taken) : block_count;
        if (found != NULL) block = claim(lowest_free_block * BLOCK_PAGES, BLOCK_PAGES, kind);
        if (block >= blocks_end) blocks_end = block + BLOCK_WORDS;
    }
    Untouched next = reserve_to_touch(reserve, pages_room() - MIN(reserve, pages_room()));
    if (next.bytes == 0) next = table_to_touch(reserve);
    pthread_mutex_unlock(&lock);
    if (next.bytes != 0) madvise(next.start, next.bytes, MADV_POPULATE_WRITE);
    return block;
}

void pages_expect_pause(size_t reserve, size_t left) {
    pthread_mutex_lock(&lock);
    Untouched next = reserve_to_touch(reserve, left);
    pthread_mutex_unlock(&lock);
    if (next.bytes != 0) madvise(next.start, next.bytes, MADV_POPULATE_WRITE);
}

// The highest run of `count` free pages that ends at or below page `end`, or 0.
static size_t find_run(size_t end, size_t count) {
    size_t page = end;
    while (page > 0 && end - page < count) {
        uint8_t bits = taken[(page - 1) / BLOCK_PAGES];
        bool whole_block = page % BLOCK_PAGES == 0 && (bits == 0 || bits == UINT8_MAX);
        page -= whole_block ? BLOCK_PAGES : 1;
        if ((bits >> page % BLOCK_PAGES & 1) != 0) end = page;
    }
    return end - page >= count ? end - count : 0;
}

static size_t large_top(void) {
    return MIN(max_heap / BLOCK_BYTES, block_count) * BLOCK_PAGES;
}

Ref pages_take(size_t bytes, size_t reserve) {
    size_t count = align_up(bytes, PAGE_BYTES) / PAGE_BYTES;
    size_t first = 0;
    pthread_mutex_lock(&lock);
    if (used + count * PAGE_BYTES + reserve <= limit) {
        first = find_run(large_cursor, count);
        if (first == 0) first = find_run(block_count * BLOCK_PAGES, count);
        if (first != 0) large_cursor = first;
    }
    Ref start = first != 0 ? claim(first, count, BLOCK_LARGE) : 0;
    pthread_mutex_unlock(&lock);
    return start;
}

void pages_zero(Ref start, size_t bytes) {
    size_t end = start / PAGE_WORDS + align_up(bytes, PAGE_BYTES) / PAGE_BYTES;
    for (size_t page = start / PAGE_WORDS; page < end;) {
        size_t run = page;
        while (run < end && is_written(run)) run++;
        memset(heap_base + page * PAGE_BYTES, 0, (run - page) * PAGE_BYTES);
        page = run + 1;
    }
}

// Whoever kept a reference that the collector did not know of now fails at once.
static void poison(Ref start, size_t bytes) {
    if (unlikely(options.verify_heap)) memset(object_at(start), 0xDB, bytes);
}

void blocks_free_all(BlockKind kind) {
    const BlockKind *end = block_kinds + block_index(blocks_end);
    for (BlockKind *run = block_kinds; (run = memchr(run, kind, (size_t)(end - run))) != NULL;) {
        size_t first = (size_t)(run - block_kinds);
        size_t count = 0;
        for (; run < end && *run == kind; count++) *run++ = BLOCK_FREE;
        poison((Ref)first * BLOCK_WORDS, count * BLOCK_BYTES);
        memset(taken + first, 0, count);
        memset(written + first, UINT8_MAX, count);
        used -= count * BLOCK_BYTES;
        lowest_free_block = MIN(lowest_free_block, first);
    }
}

void pages_free(Ref start, size_t bytes) {
    size_t first = start / PAGE_WORDS;
    size_t count = align_up(bytes, PAGE_BYTES) / PAGE_BYTES;
    bool is_large = block_kind(start) == BLOCK_LARGE;
    poison(start, count * PAGE_BYTES);
    for (size_t block = first / BLOCK_PAGES; block * BLOCK_PAGES < first + count; block++) {
        uint8_t bits = page_bits(block, first, first + count);
        taken[block] &= (uint8_t)~bits;
        note_written(block, bits);
        if (taken[block] == 0) block_kinds[block] = BLOCK_FREE;
    }
    used -= count * PAGE_BYTES;
    if (is_large) large_bytes -= count * PAGE_BYTES;
    lowest_free_block = MIN(lowest_free_block, first / BLOCK_PAGES);
}

void pages_collected(void) {
    large_cursor = large_top();
    trim();
}

#include "gc/pages.h"

#include <string.h>
#include <sys/mman.h>

#include "core/base/log.h"
#include "core/base/memory.h"
#include "core/base/options.h"
#include "gc/prefault.h"

#define HUGE_PAGE_BYTES (2 * MB)
#define TABLE_STEP (64 * KB)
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
static _Atomic size_t large_bytes;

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
    Frontier frontier;
    size_t heap_bytes_per_byte;
} DenseTable;

static VECTOR(DenseTable *) dense_tables;
static Frontier small_frontier;
static Frontier large_frontier;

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
    DenseTable *dense = memory_allocate(sizeof(DenseTable));
    *dense = (DenseTable){{.start = table, .step = TABLE_STEP}, heap_bytes_per_byte};
    prefault_register(&dense->frontier);
    vector_push(&dense_tables, dense);
    return table;
}

size_t pages_side_table_bytes(void) {
    return (size_t)(side_bytes_per_byte * (double)(resident_blocks * BLOCK_BYTES));
}

static size_t large_top(void) {
    return MIN(max_heap / BLOCK_BYTES, block_count) * BLOCK_PAGES;
}

bool pages_start(size_t max_bytes) {
    max_heap = max_bytes;
    // The last block stays unused, so that the end of every block is a reference too.
    block_count = MIN(align_up(3 * max_bytes, 2 * MB), MAX_HEAP_BYTES - BLOCK_BYTES) / BLOCK_BYTES;
    heap_address_bytes = block_count * BLOCK_BYTES;
    if (!address_space_reserve(align_up(heap_address_bytes, 2 * MB))) return false;
    // A huge page can take milliseconds to supply, which would show in the time of a short program.
    madvise(heap_base + HUGE_PAGE_BYTES, heap_address_bytes - HUGE_PAGE_BYTES, MADV_HUGEPAGE);
    block_kinds = pages_side_table(BLOCK_BYTES);
    taken = pages_side_table(BLOCK_BYTES);
    written = pages_side_table(BLOCK_BYTES);
    taken[0] = UINT8_MAX;
    small_frontier = (Frontier){.start = heap_base, .step = HUGE_PAGE_BYTES};
    large_frontier =
        (Frontier){.start = heap_base + large_top() * PAGE_BYTES / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES,
                   .step = -(ptrdiff_t)HUGE_PAGE_BYTES};
    prefault_register(&small_frontier);
    prefault_register(&large_frontier);
    pages_collected();
    return true;
}

void pages_touch(size_t bytes) {
    prefault_now(&small_frontier, bytes);
    vector_each(table, &dense_tables)
        prefault_now(&(*table)->frontier, bytes / (*table)->heap_bytes_per_byte);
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
        prefault_forget(&small_frontier, start * BLOCK_BYTES);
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

// As a pause comes near, more and more of the reserve that it will copy into is needed. `left` is what can be
// allocated before then. So are the side tables, then or once the heap is a third full.
static void expect_blocks(size_t reserve, size_t left) {
    size_t small = used - MIN(large_bytes, used);
    prefault_expect(&small_frontier, small, small + reserve - MIN(left, reserve),
                    limit - MIN(large_bytes, limit));
    if (3 * used < limit && left >= reserve) return;
    vector_each(table, &dense_tables) {
        size_t bytes = MIN(small + reserve, limit) / (*table)->heap_bytes_per_byte;
        prefault_expect(&(*table)->frontier, 0, bytes + TABLE_STEP, SIZE_MAX);
    }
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
    pthread_mutex_unlock(&lock);
    expect_blocks(reserve, pages_room() - MIN(reserve, pages_room()));
    return block;
}

void pages_expect_pause(size_t reserve, size_t left) {
    expect_blocks(reserve, left);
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
    prefault_expect(&large_frontier, large_bytes, 0,
                    MIN(large_bytes + pages_room(), (size_t)(large_frontier.start - heap_base)));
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

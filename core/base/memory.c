#include "core/base/memory.h"

#include <jemalloc/jemalloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "core/base/log.h"

// The launcher links jemalloc, because it cannot be loaded late. It is absent from sanitizer builds, and
// when another program embeds the VM; chunks then come from whichever malloc the process has.
#pragma weak mallocx
#pragma weak mallctl

typedef struct ArenaChunk {
    struct ArenaChunk *next;
} ArenaChunk;

static const size_t SMALLEST_CHUNK = 2 * KB;
static const size_t SMALLEST_PRIVATE_CHUNK = 4 * KB;
static const size_t LARGEST_CHUNK = 256 * KB;

static _Atomic size_t total_bytes;
static int chunk_flags = MALLOCX_ZERO;

static void *checked(void *block, size_t bytes) {
    if (block == NULL) fatal("out of native memory, asking for %zu bytes", bytes);
    return block;
}

void *memory_allocate(size_t bytes) {
    return checked(calloc(1, MAX(bytes, 1)), bytes);
}

void *memory_resize(void *block, size_t bytes) {
    return checked(realloc(block, MAX(bytes, 1)), bytes);
}

size_t memory_page_size(void) {
    return (size_t)getpagesize();
}

void *memory_reserve(size_t bytes, size_t alignment) {
    char *start = mmap(NULL, bytes + alignment, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) return NULL;
    if (alignment == 0) return start;
    size_t skipped = align_up((uintptr_t)start, alignment) - (uintptr_t)start;
    if (skipped > 0) munmap(start, skipped);
    munmap(start + skipped + bytes, alignment - skipped);
    return start + skipped;
}

void memory_unreserve(void *start, size_t bytes) {
    munmap(start, bytes);
}

void memory_discard(void *start, size_t bytes) {
    // The kernel's pages may be larger than the caller's, and the odd ends must read as zero too.
    size_t page = memory_page_size();
    size_t head = MIN(align_up((uintptr_t)start, page) - (uintptr_t)start, bytes);
    size_t tail = (bytes - head) % page;
    memset(start, 0, head);
    madvise((char *)start + head, bytes - head - tail, MADV_DONTNEED);
    memset((char *)start + bytes - tail, 0, tail);
}

static void create_jemalloc_arena(void) {
    unsigned index = 0;
    size_t size = sizeof index;
    if (mallctl("arenas.create", &index, &size, NULL, 0) == 0)
        chunk_flags |= MALLOCX_ARENA(index) | MALLOCX_TCACHE_NONE;
}

static char *add_chunk(Arena *arena, size_t bytes) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (mallocx != NULL) pthread_once(&once, create_jemalloc_arena);
    ArenaChunk *chunk =
        mallocx != NULL ? checked(mallocx(bytes, chunk_flags), bytes) : memory_allocate(bytes);
    // One call costs less than a fault for each page.
    if (bytes == LARGEST_CHUNK) madvise(chunk, bytes, MADV_POPULATE_WRITE);
    chunk->next = arena->chunks;
    arena->chunks = chunk;
    arena->bytes += bytes;
    total_bytes += bytes;
    return (char *)(chunk + 1);
}

// Chunks grow with the arena, so that one small class costs little and a large loader few page faults.
static size_t next_chunk_bytes(const Arena *arena) {
    size_t bytes = arena->is_private ? SMALLEST_PRIVATE_CHUNK : SMALLEST_CHUNK;
    while (bytes < LARGEST_CHUNK && bytes < arena->bytes / 2) bytes *= 2;
    return bytes;
}

__attribute__((noinline)) static void *allocate_in_new_chunk(Arena *arena, size_t bytes) {
    size_t chunk_bytes = next_chunk_bytes(arena);
    if (bytes > chunk_bytes / 4) return add_chunk(arena, sizeof(ArenaChunk) + bytes);
    char *start = add_chunk(arena, chunk_bytes);
    arena->cursor = start + bytes;
    arena->limit = start + chunk_bytes - sizeof(ArenaChunk);
    return start;
}

ALWAYS_INLINE void *allocate_unlocked(Arena *arena, size_t bytes) {
    if (unlikely(bytes > (uintptr_t)arena->limit - (uintptr_t)arena->cursor))
        return allocate_in_new_chunk(arena, bytes);
    arena->cursor += bytes;
    return arena->cursor - bytes;
}

void *arena_allocate(Arena *arena, size_t bytes) {
    bytes = align_up(MAX(bytes, 1), 8);
    if (arena->is_private) return allocate_unlocked(arena, bytes);
    pthread_mutex_lock(&arena->lock);
    void *block = allocate_unlocked(arena, bytes);
    pthread_mutex_unlock(&arena->lock);
    return block;
}

void *arena_copy(Arena *arena, const void *source, size_t bytes) {
    void *copy = arena_allocate(arena, bytes);
    if (bytes > 0) memcpy(copy, source, bytes);
    return copy;
}

void arena_release(Arena *arena) {
    ArenaChunk *chunk = arena->chunks;
    total_bytes -= arena->bytes;
    *arena = (Arena){.is_private = arena->is_private};
    while (chunk != NULL) {
        ArenaChunk *next = chunk->next;
        free(chunk);
        chunk = next;
    }
}

size_t arena_total_bytes(void) {
    return total_bytes;
}

bool memory_jemalloc_statistics(size_t *allocated, size_t *resident) {
    if (mallctl == NULL) return false;
    uint64_t epoch = 1; // Writing the epoch refreshes the statistics.
    size_t size = sizeof(size_t);
    return mallctl("epoch", NULL, NULL, &epoch, sizeof epoch) == 0 &&
           mallctl("stats.allocated", allocated, &size, NULL, 0) == 0 &&
           mallctl("stats.resident", resident, &size, NULL, 0) == 0;
}

void *memory_map_shared(size_t bytes) {
    void *shared =
        mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return shared == MAP_FAILED ? NULL : shared;
}

// Given no old size, mremap maps the same pages once more. They move into place only when they can be run,
// because this very code may be there. `perf` learns of the new address from the last change of rights.
bool memory_show_as_code(void *shared, size_t bytes, void *place) {
    void *view = mremap(shared, 0, bytes, MREMAP_MAYMOVE);
    return view != MAP_FAILED && mprotect(view, bytes, PROT_EXEC) == 0 &&
           mremap(view, bytes, bytes, MREMAP_MAYMOVE | MREMAP_FIXED, place) != MAP_FAILED &&
           mprotect(place, bytes, PROT_READ | PROT_EXEC) == 0;
}

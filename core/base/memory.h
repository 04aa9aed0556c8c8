// Memory outside the Java heap. Running out of it is fatal, so no function here returns NULL.
#pragma once

#include <pthread.h>

#include "core/base/util.h"

// Both return memory that `free` releases. `memory_allocate` zeroes it.
void *memory_allocate(size_t bytes) __attribute__((returns_nonnull));
void *memory_resize(void *block, size_t bytes) __attribute__((returns_nonnull));

// Reserves zeroed address space, which costs nothing until it is touched. Returns NULL if there is none.
void *memory_reserve(size_t bytes, size_t alignment);
void memory_unreserve(void *start, size_t bytes);
// Hands whole pages back to the kernel. They stay reserved, and read as zero.
void memory_discard(void *start, size_t bytes);
size_t memory_page_size(void);

// An arena holds things that die together, such as the classes of one loader. Its chunks come from one
// jemalloc arena that all share. A zeroed Arena is empty and ready, and any thread may allocate from it.
typedef struct Arena {
    pthread_mutex_t lock;
    struct ArenaChunk *chunks;
    char *cursor;
    char *limit;
    size_t bytes;    // The size of all chunks together.
    bool is_private; // Only one thread uses it at a time, so it needs no lock.
} Arena;

#define PRIVATE_ARENA {.is_private = true}

// Returns zeroed memory, aligned to 8 bytes.
void *arena_allocate(Arena *arena, size_t bytes) __attribute__((returns_nonnull));
void *arena_copy(Arena *arena, const void *source, size_t bytes) __attribute__((returns_nonnull));
// Frees everything and leaves the arena empty.
void arena_release(Arena *arena);

#define ARENA_NEW(arena, Type, count) ((Type *)arena_allocate(arena, sizeof(Type) * (size_t)(count)))

// The bytes held by all arenas.
size_t arena_total_bytes(void);

// What jemalloc reports of the whole process. Returns false where jemalloc is not the allocator.
bool memory_jemalloc_statistics(size_t *allocated, size_t *resident);

// Zeroed memory that can be given a second address. NULL if there is none to be had.
void *memory_map_shared(size_t bytes);
// Maps such memory at `place` too, instead of what was there, to be executed and not written.
bool memory_show_as_code(void *shared, size_t bytes, void *place);

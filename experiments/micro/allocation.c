// The cost of one object under each kind of allocator: the inline fast path, and its share of the refills,
// which zero the memory or sweep it. Every object dies at once, so nothing is traced.
#include "experiments/micro/micro.h"
#include "gc/allocator.h"
#include "gc/spaces/bump.h"
#include "gc/spaces/free_list.h"

#define BATCH_BYTES (4 * MB)

static COLD Ref refill_and_take(AllocatorKind kind, Allocator *allocator, uint32_t words) {
    size_t added =
        kind == ALLOCATOR_BUMP ? bump_refill(allocator, 0) : free_list_refill(allocator, words * WORD_BYTES);
    CHECK(added > 0);
    return allocator_take(kind, allocator, heap_base, words);
}

ALWAYS_INLINE uint64_t allocate_batch(AllocatorKind kind, uint32_t words) {
    Allocator *allocator = &micro_thread->allocator;
    char *heap = heap_base;
    uint64_t count = BATCH_BYTES / (words * WORD_BYTES);
    for (uint64_t i = 0; i < count; i++) {
        Ref object = allocator_take(kind, allocator, heap, words);
        if (unlikely(object == 0)) object = refill_and_take(kind, allocator, words);
        object_in(heap, object)->class_id = 8;
        KEEP(object);
    }
    *allocator = (Allocator){0};
    return count;
}

static uint64_t bump(const void *words) {
    uint64_t count = allocate_batch(ALLOCATOR_BUMP, *(const uint32_t *)words);
    bump_hand_over(BLOCK_CONDEMNED);
    blocks_free_all(BLOCK_CONDEMNED);
    return count;
}

static uint64_t free_list(const void *words) {
    uint64_t count = allocate_batch(ALLOCATOR_FREE_LIST, *(const uint32_t *)words);
    free_list_prepare();
    free_list_reclaim();
    return count;
}

void add_allocation_benchmarks(void) {
    static const uint32_t words[] = {2, 4, 16};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        SCOPED_TEXT(bumping);
        SCOPED_TEXT(listing);
        text_add(&bumping, "allocate/%zu-bytes/bump", words[i] * WORD_BYTES);
        text_add(&listing, "allocate/%zu-bytes/free-list", words[i] * WORD_BYTES);
        benchmark_add(text_string(&bumping), bump, &words[i]);
        benchmark_add(text_string(&listing), free_list, &words[i]);
    }
}

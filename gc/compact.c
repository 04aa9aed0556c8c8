#include "gc/compact.h"

#include "gc/roots.h"
#include "gc/spaces/large.h"
#include "gc/trace.h"
#include "threads/thread_list.h"

// On average a stretch wastes half of a block.
enum { STRETCH_BLOCKS = 128, CHUNK_WORDS = 64 };

// The objects that start in one chunk of the heap move together.
typedef struct __attribute__((packed, aligned(4))) Chunk {
    uint64_t live; // A bit for each of their words that is in the chunk.
    Ref target;    // Where the first goes.
} Chunk;

static Chunk *chunks;
// While they slide, the blocks are condemned.
static RefList sliding;
static RefList fixed;

ALWAYS_INLINE Ref forward(Ref ref) {
    if (block_kind(ref) != BLOCK_CONDEMNED) return ref;
    const Chunk *chunk = &chunks[ref / CHUNK_WORDS];
    return chunk->target + (Ref)__builtin_popcountl(chunk->live & ((UINT64_C(1) << ref % CHUNK_WORDS) - 1));
}

static size_t stretch_end(size_t stretch) {
    return MIN((stretch + 1) * STRETCH_BLOCKS, sliding.count);
}

// Live objects are too far apart for the processor to see a pattern.
ALWAYS_INLINE void prefetch_ahead(Ref start) {
    enum { AHEAD = 4 * CHUNK_WORDS, CACHE_LINE_WORDS = 8 };
    // The next block may be another worker's.
    if (start % BLOCK_WORDS + AHEAD >= BLOCK_WORDS) return;
    uint64_t bits = mark_bits[start / 64 + AHEAD / 64];
    for (size_t word = 0; word < CHUNK_WORDS; word += CACHE_LINE_WORDS)
        __builtin_prefetch(object_at(start) + AHEAD + ((uint8_t)(bits >> word) != 0 ? word : 0));
}

// Fills in a chunk's live bits, and returns the size of its objects.
static uint32_t measure(Ref start) {
    uint64_t live = 0;
    uint32_t total = 0;
    for (uint64_t bits = mark_bits[start / 64]; bits != 0;) {
        Ref ref = next_marked(start, &bits);
        uint32_t words = object_words(class_of(ref), object_at(ref));
        live |= (words >= CHUNK_WORDS ? UINT64_MAX : (UINT64_C(1) << words) - 1) << (ref - start);
        total += words;
    }
    chunks[start / CHUNK_WORDS].live = live;
    return total;
}

// No object may lie in two blocks. A chunk's objects fit where they are, so they never have to move up.
static void plan(size_t stretch) {
    const Ref *target = &sliding.items[stretch * STRETCH_BLOCKS];
    uint32_t filled = 0;
    for (size_t i = stretch * STRETCH_BLOCKS; i < stretch_end(stretch); i++) {
        Ref block = sliding.items[i];
        block_live_words[block_index(block)] = 0;
        for (Ref start = block; start < block + BLOCK_WORDS; start += CHUNK_WORDS) {
            if (mark_bits[start / 64] == 0) continue;
            prefetch_ahead(start);
            uint32_t words = measure(start);
            if (filled + words > BLOCK_WORDS) target++, filled = 0;
            chunks[start / CHUNK_WORDS].target = *target + filled;
            block_live_words[block_index(*target)] = filled += words;
        }
    }
}

ALWAYS_INLINE void update(Ref *slot) {
    *slot = forward(*slot);
}

ALWAYS_INLINE void update_object(Ref ref, const Class *class) {
    Ref *slots = (Ref *)object_at(ref);
    if (likely(class->is_mapped)) {
        for (uint64_t map = class->reference_map; map != 0; map &= map - 1)
            update(slots + __builtin_ctzl(map));
    } else if (class->shape == SHAPE_REFERENCE_ARRAY) {
        for (int32_t i = 0, length = array_length(ref); i < length; i++) update(&ARRAY_DATA(Ref, ref)[i]);
    } else {
        for (uint32_t i = 0; i < class->reference_count; i++)
            update(object_field(ref, class->reference_offsets[i]));
        if (class->shape >= SHAPE_SOFT) update(object_field(ref, layout.reference_referent));
    }
}

// Objects that are next to each other move in one piece.
static void slide_chunk(Ref start) {
    uint64_t bits = mark_bits[start / 64];
    if (bits == 0) return;
    prefetch_ahead(start);
    mark_bits[start / 64] = 0;
    Ref target = chunks[start / CHUNK_WORDS].target;
    uint32_t run = 0;
    while (bits != 0) {
        Ref ref = next_marked(start, &bits);
        const Class *class = class_of(ref);
        uint32_t words = object_words(class, object_at(ref));
        update_object(ref, class);
        set_mark(target + run);
        run += words;
        if (bits != 0 && start + (Ref)__builtin_ctzl(bits) == ref + words) continue;
        if (target != ref + words - run)
            memmove(object_at(target), object_at(ref + words - run), run * WORD_BYTES);
        target += run;
        run = 0;
    }
}

static void update_block(Ref block) {
    for (Ref start = block; start < block + BLOCK_WORDS; start += CHUNK_WORDS) {
        for (uint64_t bits = mark_bits[start / 64]; bits != 0;) {
            Ref ref = next_marked(start, &bits);
            update_object(ref, class_of(ref));
        }
    }
}

static size_t stretch_count(void) {
    return (sliding.count + STRETCH_BLOCKS - 1) / STRETCH_BLOCKS;
}

// The tasks are the stretches, then the blocks that stay, then the large objects.
static void slide_or_update(size_t task) {
    if (task < stretch_count()) {
        for (size_t i = task * STRETCH_BLOCKS; i < stretch_end(task); i++) {
            for (Ref offset = 0; offset < BLOCK_WORDS; offset += CHUNK_WORDS)
                slide_chunk(sliding.items[i] + offset);
        }
    } else if (task < stretch_count() + fixed.count) {
        update_block(fixed.items[task - stretch_count()]);
    } else {
        Ref ref = large_objects.items[task - stretch_count() - fixed.count].ref;
        if (is_marked(ref)) update_object(ref, class_of(ref));
    }
}

typedef struct RootUpdate {
    Ref *root;
    Ref value;
} RootUpdate;
typedef VECTOR(RootUpdate) RootUpdates;

static void plan_root(void *context, Ref *root) {
    RootUpdates *updates = context;
    if (forward(*root) != *root) vector_push(updates, (RootUpdate){root, forward(*root)});
}

// A root may be visited twice, and must not be forwarded twice.
static void update_roots(void) {
    RootUpdates updates = {0};
    for (Thread *thread = all_threads; thread != NULL; thread = thread->next)
        roots_visit_thread(thread, plan_root, &updates);
    for (const Loader *loader = all_loaders; loader != NULL; loader = loader->next)
        roots_visit_loader(loader, plan_root, &updates);
    roots_visit_global_handles(HANDLE_STRONG, plan_root, &updates);
    roots_visit_global_handles(HANDLE_WEAK, plan_root, &updates);
    vector_each(pending, &updates) *pending->root = pending->value;
    vector_free(&updates);
}

static void choose_blocks(BlockKind kind, uint32_t occupancy) {
    each_block(block, kind) {
        if (block_live_words[block_index(block)] * 100 <= occupancy * BLOCK_WORDS)
            block_kinds[block_index(block)] = BLOCK_CONDEMNED;
    }
    for (const Thread *thread = all_threads; thread != NULL; thread = thread->next) {
        vector_each(pinned, &thread->pinned) {
            if (block_kind(*pinned) == BLOCK_CONDEMNED) block_kinds[block_index(*pinned)] = kind;
        }
    }
    sliding.count = fixed.count = 0;
    for (Ref block = BLOCK_WORDS; block < blocks_end; block += BLOCK_WORDS) {
        if (block_live_words[block_index(block)] != 0)
            vector_push(block_kind(block) == BLOCK_CONDEMNED ? &sliding : &fixed, block);
    }
}

void compact(Collection *collection, BlockKind kind, uint32_t occupancy) {
    collection_end_phase(collection, PHASE_RECLAIM);
    if (chunks == NULL) chunks = pages_dense_side_table(CHUNK_WORDS * WORD_BYTES / sizeof(Chunk));
    choose_blocks(kind, occupancy);
    workers_for_each(stretch_count(), plan);
    update_roots();
    workers_for_each(stretch_count() + fixed.count + large_objects.count, slide_or_update);
    vector_each(block, &sliding) {
        if (block_live_words[block_index(*block)] != 0) block_kinds[block_index(*block)] = kind;
    }
    blocks_free_all(BLOCK_CONDEMNED);
    collection_end_phase(collection, PHASE_COMPACT);
}

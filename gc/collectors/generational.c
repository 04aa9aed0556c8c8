// Generational: a copying nursery over a mark-region mature space.
//
// The nursery takes all the free space. A young collection copies what survives of the fresh objects within
// the nursery, and promotes what survives a second time. It finds the references from old objects to young
// ones on dirty cards: between collections, every such reference is on one.

#include "core/base/options.h"
#include "gc/cards.h"
#include "gc/spaces/bump.h"
#include "gc/spaces/large.h"
#include "gc/spaces/region.h"

// The share of the nursery expected to survive. If more does, the excess is promoted where it lies.
static double survival = 0.25;
// The size of the old objects, including those that have died since the last full collection.
static size_t old_bytes;
// The size of the objects that this collection has kept in the nursery.
static size_t kept_young_bytes;
static size_t room_after_full = SIZE_MAX;
static size_t room_after_young = SIZE_MAX;

ALWAYS_INLINE Ref keep_young(uint32_t words) {
    Ref copy = bump_copy(words);
    if (unlikely(copy == 0)) return region_copy(words);
    kept_young_bytes += words * WORD_BYTES;
    return copy;
}

ALWAYS_INLINE void young_slot(Tracer *tracer, Ref *slot) {
    BlockKind kind = block_kind(*slot);
    if (kind < BLOCK_LARGE) return;
    if (kind == BLOCK_LARGE) {
        trace_mark(tracer, *slot);
        return;
    }
    if (kind == BLOCK_CONDEMNED_FRESH) *slot = evacuate(tracer, *slot, keep_young);
    if (kind == BLOCK_CONDEMNED) *slot = evacuate(tracer, *slot, region_copy);
    if (block_kind(*slot) == BLOCK_COPIED) cards_remember(slot);
}

ALWAYS_INLINE void full_slot(Tracer *tracer, Ref *slot) {
    BlockKind kind = block_kind(*slot);
    if (kind == BLOCK_REGION) {
        region_mark(tracer, *slot);
    } else if (kind >= BLOCK_CONDEMNED_FRESH) {
        *slot = evacuate(tracer, *slot, region_copy);
    } else if (kind == BLOCK_LARGE) {
        trace_mark(tracer, *slot);
    }
}

DEFINE_TRACE(young, young_slot)
DEFINE_TRACE(full, full_slot)

static size_t expected_survivors(void) {
    return (size_t)(survival * (double)(bump_fresh_bytes() + bump_copied_bytes()));
}

// A little always stays free, for a full collection to start undoing fragmentation with.
static size_t generational_reserve(void) {
    return pages_limit() / 64 + expected_survivors();
}

static size_t generational_refill(Allocator *allocator, size_t bytes) {
    (void)bytes;
    if (options.nursery != 0 && bump_fresh_bytes() >= options.nursery) return 0;
    return bump_refill(allocator, generational_reserve());
}

static size_t room(void) {
    return pages_limit() - MIN(pages_used(), pages_limit());
}

static void collect_young(Collection *collection) {
    size_t nursery_bytes = bump_fresh_bytes() + bump_copied_bytes();
    collection->full = false;
    bump_condemn();
    Tracer *tracer = TRACE_BEGIN(young, collection);
    evacuate_begin(tracer);
    cards_visit_dirty(tracer);
    trace_heap(tracer);
    evacuate_end(region_adopt);
    large_reclaim();
    survival = MIN(0.02 + 1.5 * (double)collection->bytes_after / (double)(nursery_bytes + 1), 1.0);
    collection->bytes_after += old_bytes;
    room_after_young = room();
}

static void collect_full(Collection *collection) {
    bool compact = collection->effort >= EFFORT_COMPACT;
    cards_clean_all();
    region_prepare(compact ? 90 : 60, room() - MIN(expected_survivors(), room()));
    bump_condemn();
    large_prepare();
    Tracer *tracer = TRACE_BEGIN(full, collection);
    evacuate_begin(tracer);
    trace_heap(tracer);
    evacuate_end(region_adopt);
    region_reclaim();
    large_reclaim();
    room_after_young = room_after_full = room();
}

static void generational_collect(Collection *collection) {
    kept_young_bytes = 0;
    // Young collections come ever more often as the old objects crowd the nursery out.
    bool crowded = room_after_young < MIN(room_after_full, pages_limit()) / 4;
    if (collection->effort == EFFORT_ANY && !crowded) {
        collect_young(collection);
    } else {
        collect_full(collection);
    }
    old_bytes = collection->bytes_after - kept_young_bytes;
}

static bool is_old(Ref ref) {
    return block_kind(ref) <= BLOCK_LARGE && is_marked(ref);
}

static const char *generational_check_edge(Ref holder, const Ref *slot) {
    if (block_kind(*slot) == BLOCK_REGION && !is_marked(*slot)) return "it refers to a dead mature object";
    bool must_be_remembered = holder != 0 && is_old(holder) && !is_old(*slot);
    if (must_be_remembered && *card_of(heap_base, slot) != CARD_DIRTY) {
        return "it refers from an old object to a young one, and its card is clean";
    }
    return NULL;
}

const Collector generational_collector = {
    .name = "generational",
    .summary = "a copying nursery over a mark-region mature space, with a card table",
    .allocator = ALLOCATOR_BUMP,
    .barrier = BARRIER_CARD,
    .moves_objects = true,
    .has_nursery = true,
    .start = region_start,
    .refill = generational_refill,
    .reserve = generational_reserve,
    .collect = generational_collect,
    .check_edge = generational_check_edge,
};

// Generational: a copying nursery over a mark-region mature space.
//
// The nursery may grow to all the free space, but for a reserve that its survivors are expected to fit in. A
// young collection copies each survivor within the nursery until it reaches the tenuring age, and then
// promotes it. It finds the references from old objects to young ones in the remembered set.
//
// Its choices depend on sizes alone, never on times, so a program that allocates alike is collected alike.

#include "core/base/options.h"
#include "gc/remembered.h"
#include "gc/spaces/bump.h"
#include "gc/spaces/large.h"
#include "gc/spaces/region.h"

// An object's age is the number of times that it has been copied within the nursery.
enum { AGE_UNIT = 1 << 3, OLDEST = 15, AGE_BITS = OLDEST * AGE_UNIT };
// What the workers count, in words: copies within the nursery, and survivors that had been such copies.
enum { KEPT_YOUNG, SURVIVED_AGAIN };
// Visiting the roots costs about as much as copying this many bytes.
#define FIXED_COST (256 * KB)

// Memory costs time when it is first touched, about half of what copying it would. So the nursery starts
// small.
static size_t nursery_limit = 16 * MB;
static size_t cost_at_this_limit;

static bool adapts_age = true;
static bool aging_pays;
static uint32_t tenuring_age;
// What survives the first collection is mostly what the program has set up for good.
static uint32_t collections_until_trial = 1;

// The share of the nursery expected to survive. If more does, the excess is promoted where it lies.
static double survival = 0.3;
static size_t kept_young_bytes;
static size_t kept_block_bytes;
// The size of the old objects, including those that have died since the last full collection.
static size_t old_bytes;

// A cycle is a full collection and the young ones after it. Costs are in bytes copied.
static struct {
    size_t room; // After the full collection.
    double cost;
    double allocated;
    bool should_end;
} cycle;

ALWAYS_INLINE Destination place_by_age(Tracer *tracer, uint32_t words, uint32_t state) {
    uint32_t age = (state & AGE_BITS) / AGE_UNIT;
    tracer->tallies[SURVIVED_AGAIN] += age != 0 ? words : 0;
    if (age < tenuring_age) {
        Destination young = bump_place(tracer, words, state + AGE_UNIT);
        if (likely(young.ref != 0)) {
            tracer->tallies[KEPT_YOUNG] += words;
            return young;
        }
    }
    return region_place(tracer, words, state);
}

ALWAYS_INLINE void visit_young(Tracer *tracer, Ref *slot) {
    Ref ref = __atomic_load_n(slot, __ATOMIC_RELAXED); // Two workers may meet one slot.
    BlockKind kind = block_kind(ref);
    if (kind == BLOCK_CONDEMNED) {
        trace_defer(tracer, slot);
    } else if (unlikely(kind == BLOCK_LARGE) && trace_mark(tracer, ref)) {
        remembered_watch(ref);
    }
}

ALWAYS_INLINE Found move_young(Tracer *tracer, Ref *slot) {
    Found found = evacuate(tracer, slot, place_by_age);
    if (tenuring_age > 0 && block_kind(__atomic_load_n(slot, __ATOMIC_RELAXED)) == BLOCK_BUMP)
        remembered_keep(tracer, slot);
    return found;
}

DEFINE_TRACE(young, visit_young, move_young);

static void generational_start(void) {
    remembered_start();
    cycle.room = pages_limit();
    const char *age = options.tenuring_age;
    if (age == NULL || strcmp(age, "adaptive") == 0) return;
    char *end = NULL;
    unsigned long number = strtoul(age, &end, 10);
    if (*end != '\0' || number > OLDEST)
        refuse("-XX:TenuringAge=%s: use a number from 0 to %d, or adaptive", age, OLDEST);
    tenuring_age = (uint32_t)number;
    adapts_age = false;
}

// Each worker leaves blocks part full.
static size_t generational_reserve(void) {
    size_t slack = MIN(2 * BLOCK_BYTES * workers_count(), pages_limit() / 32);
    return slack + (size_t)(survival * (double)bump_bytes());
}

static size_t generational_refill(Allocator *allocator, size_t bytes) {
    (void)bytes;
    size_t limit = kept_block_bytes + (options.nursery != 0 ? options.nursery : nursery_limit);
    size_t left = limit - MIN(bump_bytes(), limit);
    if (left == 0) return 0;
    if (left < generational_reserve()) pages_expect_pause(generational_reserve(), left);
    return bump_refill(allocator, generational_reserve());
}

// Keeping survivors young pays only if most of them then die. While they do not, it promotes at once, and
// makes a trial now and then: one collection that keeps them, and one that sees what has become of them.
static void adapt_age(size_t kept_before, size_t survived_again, size_t kept_now) {
    enum { TRIAL_INTERVAL = 12 };
    if (collections_until_trial > 0) collections_until_trial--;
    if (kept_before > FIXED_COST && survived_again > kept_before / 2)
        collections_until_trial = TRIAL_INTERVAL;
    bool awaits_verdict = kept_now > FIXED_COST && kept_before == 0 && !aging_pays;
    if (kept_before != 0) aging_pays = collections_until_trial == 0;
    tenuring_age = collections_until_trial == 0 && !awaits_verdict;
}

// It doubles whenever young collections have cost as much as touching the new half will. If much survives it
// grows faster, and at once. What survives the first collection says nothing of the later ones.
static void grow_nursery(size_t work, size_t allocated) {
    enum { MUCH_SURVIVES = 8 };
    bool much_survives = collection_number() > 0 && work > allocated / MUCH_SURVIVES;
    cost_at_this_limit += work + FIXED_COST;
    if (nursery_limit >= pages_limit() || (!much_survives && cost_at_this_limit < nursery_limit / 2)) return;
    nursery_limit *= much_survives ? 4 : 2;
    cost_at_this_limit = 0;
}

// Young collections come ever more often as promoted objects crowd the nursery out. It is time for a full one
// when the last has cost more, for each byte allocated, than the cycle has on average.
static void review_cycle(size_t work, size_t allocated) {
    double cost = (double)(work + FIXED_COST);
    grow_nursery(work, allocated);
    cycle.cost += cost;
    cycle.allocated += (double)allocated;
    bool is_dearer = cost * cycle.allocated > cycle.cost * (double)allocated;
    cycle.should_end = pages_room() < cycle.room / (is_dearer ? 3 : 10);
}

static void collect_young(Collection *collection) {
    size_t nursery_bytes = bump_bytes();
    size_t allocated = collection->bytes_before - MIN(old_bytes + kept_young_bytes, collection->bytes_before);
    collection->kind = PAUSE_YOUNG;
    bump_hand_over(BLOCK_CONDEMNED);
    Tracer *first = trace_begin(collection, &young);
    evacuate_begin(first);
    size_t scanning_cost = remembered_visit(collection, first);
    trace_roots(collection);
    trace_end(collection);
    remembered_refill();
    region_keep_buffers();
    evacuate_end(region_adopt);
    large_reclaim();

    size_t words[2] = {0};
    each_tracer(tracer) {
        words[KEPT_YOUNG] += tracer->tallies[KEPT_YOUNG];
        words[SURVIVED_AGAIN] += tracer->tallies[SURVIVED_AGAIN];
    }
    size_t survived = collection->bytes_after;
    // A worker that loses a race for an object has counted it too.
    size_t kept = MIN(words[KEPT_YOUNG] * WORD_BYTES, survived);
    if (adapts_age) adapt_age(kept_young_bytes, words[SURVIVED_AGAIN] * WORD_BYTES, kept);
    kept_young_bytes = kept;
    // Too small a reserve costs more than too large a one, so the estimate falls slowly.
    survival = MIN(MAX(0.05 + 1.2 * (double)survived / (double)(nursery_bytes + 1), 0.75 * survival), 1.0);
    collection->bytes_after += old_bytes;
    review_cycle(survived + scanning_cost, allocated);
}

static void collect_full(Collection *collection) {
    size_t room = pages_room() - MIN(generational_reserve(), pages_room());
    remembered_clear();
    bump_hand_over(BLOCK_CONDEMNED);
    region_trace(collection, room);
    // Settling java.lang.ref has gone through the barrier.
    remembered_clear();
    vector_each(object, &large_objects) remembered_watch(object->ref);
    region_reclaim(collection);
    kept_young_bytes = 0;
    // Marking costs less than copying, and compacting more.
    cycle.cost = (double)collection->bytes_after * (collection->phases[PHASE_COMPACT] != 0 ? 2.0 : 0.7);
    cycle.allocated = 0;
    cycle.should_end = false;
    cycle.room = 0;
}

static void generational_collect(Collection *collection) {
    // The framework resizes the heap after a full collection, so the room is known only now.
    if (cycle.room == 0) cycle.room = pages_room() + bump_bytes();
    if (collection->effort == EFFORT_ANY && !cycle.should_end) {
        collect_young(collection);
    } else {
        collect_full(collection);
    }
    old_bytes = collection->bytes_after - kept_young_bytes;
    kept_block_bytes = bump_bytes();
}

static const char *generational_check_edge(Ref holder, const Ref *slot, bool collected) {
    if (holder != 0 && remembered_is_old(holder) && !remembered_is_old(*slot) &&
        !remembered_holds(holder, slot))
        return "it refers from an old object to a young one, and is not in the remembered set";
    return region_check_edge(holder, slot, collected || block_kind(*slot) == BLOCK_REGION);
}

const Collector generational_collector = {
    .name = "generational",
    .summary = "a copying nursery over a mark-region mature space",
    .allocator = ALLOCATOR_BUMP,
    .barrier = BARRIER_CARD,
    .moves_objects = true,
    .has_nursery = true,
    .compacts = true,
    .start = generational_start,
    .refill = generational_refill,
    .reserve = generational_reserve,
    .collect = generational_collect,
    .check_edge = generational_check_edge,
};

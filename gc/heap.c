#include "gc/heap.h"

#include "core/base/options.h"
#include "core/base/os.h"
#include "core/model/upcalls.h"
#include "gc/allocator.h"
#include "gc/references.h"
#include "gc/spaces/large.h"
#include "gc/verify.h"
#include "threads/safepoint.h"
#include "threads/thread_list.h"

#define SMALLEST_HEAP (2 * MB)
// After a full collection the heap is sized to this, plus GROWTH times what is in use.
#define BASE_HEAP (32 * MB)
enum { GROWTH = 4 };
// This much of -Xmx is kept back for building an OutOfMemoryError with its stack trace.
#define LAST_RESERVE (4 * BLOCK_BYTES)
// So many full collections in a row that each leave under a fiftieth of the heap free count as exhaustion.
enum { MAX_FUTILE_COLLECTIONS = 5, FUTILE_SHARE = 50 };
#define FIRST_METADATA_LIMIT (64 * MB)

const Collector *collector;
uint64_t *mark_bits;
_Atomic uint64_t heap_refusals;
_Atomic uint64_t heap_classes_unloaded;

static size_t max_bytes;
static size_t min_bytes;
static _Atomic uint64_t granted_bytes;
static _Atomic uint64_t collections;
static _Atomic size_t stress_bytes;
static _Atomic size_t metadata_limit = FIRST_METADATA_LIMIT;

// These change only while the world is stopped.
static size_t live_bytes;
static size_t peak_bytes;
static uint64_t granted_at_last_collection;
static uint32_t futile_collections;

static size_t collector_reserve(void) {
    return collector->reserve != NULL ? collector->reserve() : 0;
}

static void resize(size_t wanted) {
    pages_set_limit(MIN(MAX(wanted, min_bytes), max_bytes) - LAST_RESERVE);
}

void heap_start(const Collector *chosen) {
    collector = chosen;
    barrier_kind = chosen->barrier;
    max_bytes = options.max_heap != 0
                    ? options.max_heap
                    : MAX(MIN(os_usable_memory() / 4, MAX_HEAP_BYTES) / MB * MB, options.min_heap);
    min_bytes = MAX(options.min_heap, SMALLEST_HEAP);
    if (max_bytes < SMALLEST_HEAP) refuse("-Xmx is too small; the smallest heap is %zum", SMALLEST_HEAP / MB);
    if (max_bytes > MAX_HEAP_BYTES) refuse("the heap is too large; the largest is %zug", MAX_HEAP_BYTES / GB);
    if (min_bytes > max_bytes) refuse("-Xms is larger than -Xmx");
    if (!pages_start(max_bytes)) refuse("cannot reserve address space for a heap of %zum", max_bytes / MB);
    mark_bits = pages_side_table(64);
    resize(BASE_HEAP + options.nursery);
    size_classes_start();
    references_start();
    if (collector->start != NULL) collector->start();
}

static Allocator *allocator_of(Thread *thread) {
    return options.stress_gc != 0 ? &thread->withheld : &thread->allocator;
}

static void grant(Thread *thread, int64_t bytes) {
    store_relaxed(&thread->granted_bytes, load_relaxed(&thread->granted_bytes) + (uint64_t)bytes);
    granted_bytes += (uint64_t)bytes;
}

void heap_retire_thread(Thread *thread) {
    Allocator *allocator = allocator_of(thread);
    grant(thread, -(int64_t)allocator_unspent(allocator));
    *allocator = (Allocator){0};
}

// Finds room without collecting, or returns 0. A large object's pages are not yet admitted.
static Ref try_allocate(Thread *thread, size_t bytes) {
    if (bytes > MAX_SMALL_OBJECT_BYTES) return pages_take(bytes, collector_reserve());
    Allocator *allocator = allocator_of(thread);
    uint32_t words = (uint32_t)(bytes / WORD_BYTES);
    Ref ref = allocator_take(collector->allocator, allocator, heap_base, words);
    if (ref != 0) return ref;
    size_t abandoned = (allocator->limit - allocator->cursor) * WORD_BYTES;
    size_t added = collector->refill(allocator, bytes);
    if (added == 0) return 0;
    grant(thread, (int64_t)added - (int64_t)abandoned);
    return allocator_take(collector->allocator, allocator, heap_base, words);
}

static void verify(Collection *collection, const char *when) {
    if (!options.verify_heap) return;
    verify_heap(when);
    collection_end_phase(collection, PHASE_VERIFY);
}

// One collection. The world has been stopping or stopped since `start`. Returns whether it was full.
static bool collect(Effort effort, const char *cause, size_t request, int64_t start) {
    Collection collection = {.effort = effort, .cause = cause, .start = start, .full = true};
    collection_end_phase(&collection, PHASE_STOP);
    for (Thread *thread = all_threads; thread != NULL; thread = thread->next) heap_retire_thread(thread);
    collection.bytes_before = heap_used_bytes(NULL);
    peak_bytes = MAX(peak_bytes, collection.bytes_before);
    collection.footprint_before = (Footprint){heap_current_bytes(), arena_total_bytes()};
    verify(&collection, "before");
    collector->collect(&collection);
    live_bytes = collection.bytes_after;
    granted_at_last_collection = granted_bytes;
    if (collection.full) {
        resize(BASE_HEAP + options.nursery + GROWTH * pages_used() + 2 * request);
        bool futile = pages_used() + collector_reserve() + max_bytes / FUTILE_SHARE > pages_limit() &&
                      collection.bytes_before < live_bytes + max_bytes / FUTILE_SHARE;
        futile_collections = futile ? futile_collections + 1 : 0;
        metadata_limit = MAX(2 * arena_total_bytes(), FIRST_METADATA_LIMIT);
    }
    pages_collected();
    collection_end_phase(&collection, PHASE_RECLAIM);
    verify(&collection, "after");
    collection.footprint_after = (Footprint){heap_current_bytes(), arena_total_bytes()};
    collection_record(&collection);
    collections++;
    return collection.full;
}

// Collects ever harder until the request can be met. The world stays stopped throughout, so that no other
// thread takes the memory first, and a refusal is the truth.
static Ref collect_and_allocate(Thread *thread, size_t bytes, int64_t start) {
    Effort effort = EFFORT_ANY;
    for (;;) {
        size_t used_before = pages_used();
        bool full = collect(effort, "Allocation Failure", bytes, start);
        start = clock_uptime();
        bool exhausted = futile_collections >= MAX_FUTILE_COLLECTIONS;
        Ref ref = exhausted ? 0 : try_allocate(thread, bytes);
        if (ref != 0) return ref;
        bool worth_repeating =
            effort >= EFFORT_COMPACT && collector->moves_objects && pages_used() < used_before;
        if (worth_repeating && !exhausted) continue;
        if (effort == EFFORT_EMERGENCY) break;
        effort = !full                                               ? EFFORT_FULL
                 : effort < EFFORT_COMPACT && collector->has_nursery ? EFFORT_COMPACT
                                                                     : EFFORT_EMERGENCY;
    }
    futile_collections = 0;
    return 0;
}

static void resume_world(void) {
    world_resume();
    world_unlock();
    references_announce();
}

static void collect_now(Thread *thread, Effort effort, const char *cause) {
    world_lock(thread);
    int64_t start = clock_uptime();
    world_stop(thread);
    collect(effort, cause, 0, start);
    resume_world();
}

static Ref allocate_after_failure(Thread *thread, size_t bytes) {
    world_lock(thread);
    // Another thread may have collected while this one waited for the lock.
    Ref ref = try_allocate(thread, bytes);
    if (ref != 0) {
        world_unlock();
        return ref;
    }
    int64_t start = clock_uptime();
    world_stop(thread);
    if (thread->may_use_last_reserve) {
        size_t limit = pages_limit();
        pages_set_limit(limit + LAST_RESERVE);
        ref = try_allocate(thread, bytes);
        pages_set_limit(limit);
    } else {
        ref = collect_and_allocate(thread, bytes, start);
    }
    resume_world();
    return ref;
}

static Ref allocate(Thread *thread, const Class *class, size_t bytes) {
    if (unlikely(options.stress_gc != 0) && (stress_bytes += bytes) >= options.stress_gc) {
        stress_bytes = 0;
        // Now and then a full one, or a generational collector would hardly ever run any.
        collect_now(thread, collections % 16 == 15 ? EFFORT_COMPACT : EFFORT_ANY, "Stress");
    }
    Ref ref = try_allocate(thread, bytes);
    if (unlikely(ref == 0)) ref = allocate_after_failure(thread, bytes);
    if (unlikely(ref == 0)) {
        heap_refusals += !thread->may_use_last_reserve;
        throw_out_of_memory(thread, "Java heap space");
        return 0;
    }
    if (bytes > MAX_SMALL_OBJECT_BYTES) {
        large_admit(thread, ref, bytes);
        grant(thread, (int64_t)bytes);
    }
    object_at(ref)->class_id = class->id;
    return ref;
}

Ref heap_new_object(Thread *thread, const Class *class) {
    return allocate(thread, class, class->instance_bytes);
}

Ref heap_new_array(Thread *thread, const Class *class, int32_t length) {
    if (length < 0) {
        throw_new(thread, "java/lang/NegativeArraySizeException", "%d", length);
        return 0;
    }
    if (length > MAX_ARRAY_LENGTH) {
        throw_out_of_memory(thread, "Requested array size exceeds VM limit");
        return 0;
    }
    Ref array = allocate(thread, class, array_bytes(class, length));
    if (array != 0) ((Array *)object_at(array))->length = length;
    return array;
}

void heap_collect(Thread *thread, const char *cause) {
    collect_now(thread, EFFORT_FULL, cause);
}

void heap_note_metadata_growth(Thread *thread) {
    if (arena_total_bytes() > metadata_limit) heap_collect(thread, "Metadata GC Threshold");
}

void heap_pin(Thread *thread, Ref array) {
    vector_push(&thread->pinned, array);
}

void heap_unpin(Thread *thread, Ref array) {
    vector_each(pinned, &thread->pinned) {
        if (*pinned != array) continue;
        *pinned = vector_pop(&thread->pinned);
        return;
    }
}

size_t heap_max_bytes(void) {
    return max_bytes;
}

size_t heap_min_bytes(void) {
    return min_bytes;
}

size_t heap_current_bytes(void) {
    return pages_limit() + LAST_RESERVE;
}

size_t heap_live_bytes(void) {
    return live_bytes;
}

static size_t unspent_by(const Thread *thread) {
    return thread == NULL ? 0 : allocator_unspent(allocator_of((Thread *)thread));
}

uint64_t heap_allocated_bytes(const Thread *self) {
    return granted_bytes - unspent_by(self);
}

uint64_t heap_allocated_by(const Thread *self, const Thread *thread) {
    return thread->granted_bytes - (thread == self ? unspent_by(self) : 0);
}

size_t heap_used_bytes(const Thread *self) {
    return MIN(live_bytes + (heap_allocated_bytes(self) - granted_at_last_collection), heap_current_bytes());
}

size_t heap_peak_used_bytes(const Thread *self) {
    return MAX(peak_bytes, heap_used_bytes(self));
}

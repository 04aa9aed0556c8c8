#include "gc/heap.h"

#include "core/base/options.h"
#include "core/base/os.h"
#include "core/model/observer.h"
#include "core/model/upcalls.h"
#include "gc/allocator.h"
#include "gc/prefault.h"
#include "gc/references.h"
#include "gc/spaces/large.h"
#include "gc/verify.h"
#include "threads/placement.h"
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
uint32_t *block_live_words;
_Atomic uint64_t heap_refusals;
_Atomic uint64_t heap_classes_unloaded;

static size_t max_bytes;
static size_t min_bytes;
static _Atomic uint64_t granted_bytes;
static _Atomic uint64_t stress_pauses;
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

static BarrierKind choose_barrier(void) {
    enum { CHOICES = BARRIER_FIELD - BARRIER_CARD + 1 };
    if (options.barrier == NULL) return collector->barrier;
    if (!collector->has_nursery || collector->barrier < BARRIER_CARD || collector->barrier > BARRIER_FIELD)
        refuse("-XX:Barrier chooses how old objects are remembered, and the collector '%s' offers no choice",
               collector->name);
    return BARRIER_CARD + options_choose("barrier", options.barrier, barrier_names + BARRIER_CARD, CHOICES);
}

void heap_start(const Collector *chosen) {
    collector = chosen;
    barrier_kind = choose_barrier();
    if ((options.nursery != 0 || options.tenuring_age != NULL) && !collector->has_nursery) {
        refuse("%s a nursery, and the collector '%s' has none",
               options.nursery != 0 ? "-Xmn sizes" : "-XX:TenuringAge is for", collector->name);
    }
    max_bytes = options.max_heap != 0
                    ? options.max_heap
                    : MAX(MIN(os_usable_memory() / 4, MAX_HEAP_BYTES) / MB * MB, options.min_heap);
    min_bytes = MAX(options.min_heap, SMALLEST_HEAP);
    if (max_bytes < SMALLEST_HEAP) refuse("-Xmx is too small; the smallest heap is %zum", SMALLEST_HEAP / MB);
    if (max_bytes > MAX_HEAP_BYTES) refuse("the heap is too large; the largest is %zug", MAX_HEAP_BYTES / GB);
    if (min_bytes > max_bytes) refuse("-Xms is larger than -Xmx");
    if (!pages_start(max_bytes)) refuse("cannot reserve address space for a heap of %zum", max_bytes / MB);
    placement_bind_heap(heap_base, heap_address_bytes, max_bytes);
    mark_bits = pages_dense_side_table(64);
    block_live_words = pages_side_table(BLOCK_BYTES / sizeof(uint32_t));
    resize(collector->collect != NULL ? BASE_HEAP + options.nursery : max_bytes);
    workers_start();
    size_classes_start();
    references_start();
    if (collector->start != NULL) collector->start();
    if (options.pre_touch) pages_touch(min_bytes);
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
    barrier_flush_log(thread);
}

static Ref take(Allocator *allocator, size_t bytes) {
    if (collector->allocator == ALLOCATOR_CALL) return collector->allocate(allocator, bytes);
    return allocator_take(collector->allocator, allocator, heap_base, (uint32_t)(bytes / WORD_BYTES));
}

static int64_t bump_bytes_left(const Allocator *allocator) {
    return (int64_t)((allocator->bump.limit - allocator->bump.cursor) * WORD_BYTES);
}

// Finds room without collecting, or returns 0. A large object's pages are not yet admitted.
static Ref try_allocate(Thread *thread, size_t bytes) {
    if (bytes > MAX_SMALL_OBJECT_BYTES) return pages_take(bytes, collector_reserve());
    Allocator *allocator = allocator_of(thread);
    Ref ref = take(allocator, bytes);
    if (ref != 0) return ref;
    int64_t abandoned = bump_bytes_left(allocator);
    size_t added = collector->refill(allocator, bytes);
    grant(thread, (added != 0 ? (int64_t)added : bump_bytes_left(allocator)) - abandoned);
    return added != 0 ? take(allocator, bytes) : 0;
}

static Footprint footprint(void) {
    return (Footprint){heap_current_bytes(), arena_total_bytes()};
}

// Sizes the heap by what a collection of all of it has left, and notes whether that got anywhere.
static void review(const Collection *collection, size_t request) {
    resize(BASE_HEAP + options.nursery + GROWTH * MIN(pages_used(), 2 * live_bytes) + 2 * request);
    if (pages_room() < BASE_HEAP / 2 + request)
        resize(MAX(heap_current_bytes(), pages_used() + BASE_HEAP / 2 + request));
    metadata_limit = MAX(2 * arena_total_bytes(), FIRST_METADATA_LIMIT);
    if (collection->kind != PAUSE_FULL) return;
    size_t room_if_grown = pages_room() + (max_bytes - heap_current_bytes());
    bool futile = room_if_grown < collector_reserve() + max_bytes / FUTILE_SHARE &&
                  collection->bytes_before < live_bytes + max_bytes / FUTILE_SHARE;
    futile_collections = futile ? futile_collections + 1 : 0;
}

// One pause. The world has been stopping or stopped since `start`.
static PauseKind run_pause(Effort effort, const char *cause, size_t request, int64_t start) {
    Collection collection = {.effort = effort, .cause = cause, .start = start};
    int64_t cpu_start = clock_nanos(CLOCK_PROCESS_CPUTIME_ID);
    background_pause();
    prefault_suspend(true);
    collection_end_phase(&collection, PHASE_STOP);
    for (Thread *thread = all_threads; thread != NULL; thread = thread->next) heap_retire_thread(thread);
    collection.bytes_before = heap_used_bytes(NULL);
    peak_bytes = MAX(peak_bytes, collection.bytes_before);
    collection.footprint_before = footprint();
    if (options.verify_heap) verify_before(&collection);
    OBSERVE(pause, &collection, false);
    collector->collect(&collection);
    OBSERVE(pause, &collection, true);
    if (collection_is_complete(&collection)) {
        live_bytes = collection.bytes_after;
        granted_at_last_collection = granted_bytes;
        if (!collection_is_young(&collection)) review(&collection, request);
        pages_collected();
    } else {
        collection.bytes_after = collection.bytes_before;
    }
    collection_end_phase(&collection, PHASE_RECLAIM);
    if (options.verify_heap) verify_after(&collection);
    collection.footprint_after = footprint();
    collection.cpu_time = clock_nanos(CLOCK_PROCESS_CPUTIME_ID) - cpu_start;
    collection_record(&collection);
    prefault_suspend(false);
    background_resume();
    return collection.kind;
}

// A concurrent collection that is under way has to end before a full one can start.
static PauseKind collect(Effort effort, const char *cause, size_t request, int64_t start) {
    PauseKind kind = run_pause(effort, cause, request, start);
    return effort >= EFFORT_FULL && kind == PAUSE_FINAL_MARK
               ? run_pause(effort, cause, request, clock_uptime())
               : kind;
}

// Collects ever harder until the request can be met. The world stays stopped throughout, so that no other
// thread takes the memory first, and a refusal is the truth.
static Ref collect_and_allocate(Thread *thread, size_t bytes, int64_t start) {
    for (Effort effort = EFFORT_ANY; effort <= EFFORT_EMERGENCY; effort++) {
        if (effort == EFFORT_COMPACT && !collector->compacts) continue;
        if (collect(effort, "Allocation Failure", bytes, start) == PAUSE_FULL)
            effort = MAX(effort, EFFORT_FULL);
        start = clock_uptime();
        Ref ref = futile_collections < MAX_FUTILE_COLLECTIONS ? try_allocate(thread, bytes) : 0;
        if (ref != 0) return ref;
    }
    futile_collections = 0;
    return 0;
}

static void resume_world(void) {
    world_resume();
    world_unlock();
    references_announce();
}

void heap_pause(Thread *thread, Effort effort, const char *cause) {
    if (collector->collect == NULL) return;
    world_lock(thread);
    int64_t start = clock_uptime();
    world_stop(thread, cause);
    collect(effort, cause, 0, start);
    resume_world();
}

void heap_record_wait(Thread *thread, int64_t start, const char *cause) {
    Collection wait = {.kind = PAUSE_WAIT, .cause = cause, .start = start};
    collection_end_phase(&wait, PHASE_TRACE);
    world_lock(thread);
    wait.bytes_before = wait.bytes_after = heap_used_bytes(thread);
    collection_record(&wait);
    world_unlock();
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
    world_stop(thread, "Allocation Failure");
    if (thread->may_use_last_reserve) {
        size_t limit = pages_limit();
        pages_set_limit(limit + LAST_RESERVE);
        ref = try_allocate(thread, bytes);
        pages_set_limit(limit);
    } else if (collector->collect != NULL) {
        ref = collect_and_allocate(thread, bytes, start);
    }
    resume_world();
    return ref;
}

static Ref allocate_slowly(Thread *thread, const Class *class, size_t bytes) {
    if (unlikely(options.stress_gc != 0) &&
        atomic_fetch_add(&stress_bytes, bytes) + bytes >= options.stress_gc) {
        stress_bytes = 0;
        // Now and then the most thorough, or some collectors would hardly ever run it.
        Effort least = collector->pace != NULL ? EFFORT_STEP : EFFORT_ANY;
        uint64_t turn = ++stress_pauses % 32;
        heap_pause(thread, turn == 0 ? EFFORT_COMPACT : turn == 16 ? EFFORT_FULL : least, "Stress");
    }
    if (collector->pace != NULL && !thread->may_use_last_reserve) collector->pace(thread);
    Ref ref = try_allocate(thread, bytes);
    if (unlikely(ref == 0)) ref = allocate_after_failure(thread, bytes);
    if (unlikely(ref == 0)) {
        heap_refusals += !thread->may_use_last_reserve;
        throw_out_of_memory(thread, "Java heap space");
        return 0;
    }
    if (bytes > MAX_SMALL_OBJECT_BYTES) {
        large_admit(thread, ref, bytes, class->shape != SHAPE_PRIMITIVE_ARRAY);
        grant(thread, (int64_t)bytes);
    }
    return ref;
}

ALWAYS_INLINE Ref allocate_quickly(Thread *thread, size_t bytes) {
    if (bytes > MAX_SMALL_OBJECT_BYTES) return 0;
    return allocator_take(collector->allocator, &thread->allocator, heap_base,
                          (uint32_t)(bytes / WORD_BYTES));
}

static Ref allocate(Thread *thread, const Class *class, size_t bytes) {
    Ref ref = allocate_quickly(thread, bytes);
    if (unlikely(ref == 0)) ref = allocate_slowly(thread, class, bytes);
    if (likely(ref != 0)) object_at(ref)->class_id = class->id;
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

Ref heap_try_new_array(Thread *thread, const Class *class, int32_t length) {
    Ref array = allocate_quickly(thread, array_bytes(class, length));
    if (array == 0) return 0;
    object_at(array)->class_id = class->id;
    ((Array *)object_at(array))->length = length;
    return array;
}

void heap_collect(Thread *thread, const char *cause) {
    heap_pause(thread, EFFORT_FULL, cause);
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

// Concurrent marking over the mark-region space, from a snapshot at the beginning.
//
// One pause visits the roots. A thread of the collector's then marks while the program runs, and a second
// pause frees what it has not marked. It marks all that was reachable at the first pause, because the barrier
// logs each reference that the program overwrites. What is allocated meanwhile counts as marked.
//
// The program's own threads run the pauses, as they allocate. If marking falls behind they wait for it a
// little at a time. If memory runs out even so, it collects as `immix` does.

#include <sched.h>
#include <unistd.h>

#include "core/base/os.h"
#include "gc/heap.h"
#include "gc/spaces/forecast.h"
#include "gc/spaces/large.h"
#include "gc/spaces/region.h"
#include "threads/safepoint.h"
#include "threads/thread_list.h"

// A pause that is to end marking gives up after this long.
enum { FLUSH_NANOS = NANOS_PER_MILLI, WAIT_MICROS = 100 };

// Whoever traces holds this: the marking thread, or the thread that runs a pause. It also guards the next
// three.
static pthread_mutex_t tracing = PTHREAD_MUTEX_INITIALIZER;
static uint64_t *spare_marks;
static size_t dirty_spare_bytes;
static int64_t marking_nanos;
// The value of `barrier_flushes` up to which the marking thread has done all that there is to do.
static _Atomic uint32_t served;
static _Atomic bool pause_is_claimed;

// These change only in pauses.
static size_t free_at_start;
static size_t used_at_start;
static uint64_t allocated_at_start;
static size_t wanted_headroom = SIZE_MAX;

static void mark_logged(void) {
    static Log log;
    barrier_take_flushed(&log);
    while (log.count > 0) trace_mark(worker_tracer(0), (Ref)vector_pop(&log));
    trace_closure();
}

static void clear_spare_marks(void) {
    memset(spare_marks, 0, dirty_spare_bytes);
    dirty_spare_bytes = 0;
}

static void *run_marker(void *unused) {
    (void)unused;
    for (;;) {
        pthread_mutex_lock(&tracing);
        uint32_t seen = barrier_flushes;
        int64_t start = clock_now();
        barrier_snapshot_active ? mark_logged() : clear_spare_marks();
        marking_nanos += clock_now() - start;
        served = seen;
        pthread_mutex_unlock(&tracing);
        futex_wait(&barrier_flushes, seen, NO_DEADLINE);
    }
    return NULL;
}

static void wake_marker(void) {
    barrier_flushes++;
    futex_wake_all(&barrier_flushes);
}

static bool marker_is_idle(void) {
    return served == barrier_flushes;
}

static void concurrent_start(void) {
    spare_marks = pages_dense_side_table(64);
    workers_spawn("GC marker", run_marker, NULL);
}

static void begin_marking(Collection *collection) {
    collection->kind = PAUSE_INITIAL_MARK;
    pthread_mutex_lock(&tracing);
    clear_spare_marks();
    spare_marks = region_begin_marking(spare_marks);
    // A store to a page that has never been written would wait for the kernel.
    vector_each(object, &large_objects) {
        if (spare_marks[object->ref / 64] != 0) spare_marks[object->ref / 64] = 0;
    }
    dirty_spare_bytes = blocks_end / 8;
    trace_begin(collection, trace_marking());
    trace_roots(collection);
    trace_save_loader_roots();
    barrier_snapshot_active = true;
    marking_nanos = 0;
    free_at_start = forecast_room();
    used_at_start = collection->bytes_before;
    allocated_at_start = heap_allocated_bytes(NULL);
    workers_set_limit(MAX(workers_count() / 2, 1));
    pthread_mutex_unlock(&tracing);
    wake_marker();
}

// What the threads have logged may lead to much that is not marked, which a short pause has no time for.
static bool marker_catches_up(void) {
    for (int64_t deadline = clock_now() + FLUSH_NANOS; !marker_is_idle(); sched_yield()) {
        if (clock_now() > deadline) return false;
    }
    return true;
}

static void end_marking(Collection *collection) {
    for (Thread *thread = all_threads; thread != NULL; thread = thread->next) barrier_flush_log(thread);
    collection->kind =
        collection->effort > EFFORT_STEP || marker_catches_up() ? PAUSE_FINAL_MARK : PAUSE_FLUSH;
    if (collection->kind == PAUSE_FLUSH) return collection_end_phase(collection, PHASE_TRACE);
    workers_set_limit(0);
    pthread_mutex_lock(&tracing);
    collection->concurrent_duration = marking_nanos;
    mark_logged();
    barrier_snapshot_active = false;
    collection_end_phase(collection, PHASE_TRACE);
    // The VM may have made a root of something that it held only weakly.
    trace_roots(collection);
    trace_end(collection);
    forecast_learn(collection);
    region_reclaim(collection);
    pthread_mutex_unlock(&tracing);
    wake_marker();
    size_t allocated = heap_allocated_bytes(NULL) - allocated_at_start;
    collection->bytes_after += allocated;
    wanted_headroom = 5 * allocated / 2;
    forecast_restart(collection);
}

static void concurrent_collect(Collection *collection) {
    if (barrier_snapshot_active) {
        end_marking(collection);
    } else if (collection->effort == EFFORT_STEP) {
        begin_marking(collection);
    } else {
        forecast_learn(collection);
        region_trace(collection, pages_room());
        region_reclaim(collection);
        forecast_restart(collection);
    }
}

// Half of the free memory is there for the taking. The rest is let out as marking gets on, which can find no
// more than was in use at the start.
static bool allocation_is_ahead(void) {
    if (!barrier_snapshot_active || marker_is_idle()) return false;
    double progress = (double)trace_progress() / (double)(used_at_start + 1);
    return (double)forecast_room() < (0.5 - 0.45 * progress) * (double)free_at_start;
}

static void wait_for_marker(Thread *thread) {
    int64_t start = clock_uptime();
    do {
        thread_leave_java(thread, THREAD_BLOCKED);
        usleep(WAIT_MICROS);
        thread_enter_java(thread);
    } while (allocation_is_ahead());
    heap_record_wait(thread, start, "Allocation Pacing");
}

static bool pause_is_due(void) {
    if (!marker_is_idle()) return false;
    size_t headroom = MAX(MIN(wanted_headroom, pages_limit() / 2), pages_limit() / 10);
    // In a heap that stays nearly full, marking without a break would get nowhere.
    bool has_allocated = heap_used_bytes(NULL) - heap_live_bytes() > forecast_room() / 4;
    return barrier_snapshot_active || (forecast_room() < headroom && has_allocated);
}

static void concurrent_pace(Thread *thread) {
    if (allocation_is_ahead()) wait_for_marker(thread);
    if (!pause_is_due() || atomic_exchange(&pause_is_claimed, true)) return;
    heap_pause(thread, EFFORT_STEP, "Heap Occupancy");
    pause_is_claimed = false;
}

static size_t concurrent_refill(Allocator *allocator, size_t bytes) {
    return region_refill(allocator, bytes, forecast_kept_for_large());
}

const Collector concurrent_collector = {
    .name = "concurrent",
    .summary = "marks a snapshot while the program runs, over a mark-region space",
    .allocator = ALLOCATOR_BUMP,
    .barrier = BARRIER_SNAPSHOT,
    .moves_objects = true,
    .compacts = true,
    .start = concurrent_start,
    .refill = concurrent_refill,
    .pace = concurrent_pace,
    .collect = concurrent_collect,
    .check_edge = region_check_edge,
};

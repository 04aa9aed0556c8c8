#include "gc/workers.h"

#include <sched.h>
#include <string.h>

#include "core/base/cpu.h"
#include "core/base/log.h"
#include "core/base/options.h"
#include "core/base/os.h"
#include "gc/ownership.h"
#include "threads/placement.h"

enum {
    MOST_WORKERS = 256,
    MOST_DEFAULT_WORKERS = 8,
    MOST_OFFERED = 512,
    // Waking a thread takes about as long as this many rounds between calls of `workers_share`.
    ROUNDS_ALONE = 16,
    // An idle helper looks for offers this long before it sleeps.
    SPIN_NANOS = 100 * NANOS_PER_MICRO,
};
#define KEPT_STACK_BYTES (256 * KB)

typedef struct Worker {
    Tracer tracer;
    Work *stack;
    Work *deepest;
    bool has_worked;

    _Alignas(64) pthread_mutex_t lock; // Guards the offer.
    _Atomic size_t offered;
    Work offer[MOST_OFFERED];
} Worker;

static Worker *workers;
static uint32_t count;
static _Atomic uint32_t limit;
static uint32_t rounds_alone;
static bool helpers_started;
static pthread_t helpers[MOST_WORKERS];
static Drain *current_drain;

// The workers that have work, on their stacks or on offer. When it falls to 0, the job is done. A helper
// that is slow to wake is not counted, and so is never waited for.
static _Alignas(64) _Atomic uint32_t busy;
static _Alignas(64) _Atomic uint32_t offers; // A futex.
static _Atomic uint32_t sleepers;

void workers_start(void) {
    if (options.gc_threads > MOST_WORKERS) refuse("-XX:GCThreads may be at most %d", MOST_WORKERS);
    limit = count =
        options.gc_threads != 0 ? (uint32_t)options.gc_threads : MIN(os_usable_cpus(), MOST_DEFAULT_WORKERS);
    workers = memory_reserve(count * sizeof(Worker), 0);
    CHECK(workers != NULL);
    ownership_start();
}

uint32_t workers_count(void) {
    return count;
}

Tracer *worker_tracer(uint32_t number) {
    Worker *worker = &workers[number];
    if (unlikely(worker->stack == NULL)) {
        // A push needs no test, because there is address space for an item for every slot and root.
        worker->stack = worker->deepest = memory_reserve(2 * heap_address_bytes + 2 * GB, 0);
        if (worker->stack == NULL) refuse("cannot reserve address space for the collector's workers");
        worker->tracer.top = worker->tracer.bottom = worker->stack;
        worker->tracer.owner_id = (uint16_t)(OWNER_FIRST + number);
        worker->tracer.live_words = pages_side_table(BLOCK_BYTES / sizeof(uint32_t));
    }
    return &worker->tracer;
}

void workers_set_limit(uint32_t wanted) {
    limit = wanted != 0 ? MIN(wanted, count) : count;
}

void workers_begin(void) {
    rounds_alone = 0;
    for (uint32_t number = 0; number < count; number++) {
        worker_tracer(number)->is_shared = number != 0;
        workers[number].has_worked = false;
    }
}

uint32_t workers_end(void) {
    uint32_t worked = 0;
    for (Worker *worker = workers; worker < workers + count; worker++) {
        worked += worker->has_worked;
        size_t bytes = (size_t)(worker->deepest - worker->stack) * sizeof(Work);
        if (bytes > 4 * KEPT_STACK_BYTES) memory_discard((char *)worker->stack + KEPT_STACK_BYTES, bytes);
        worker->deepest = worker->stack;
    }
    return worked;
}

// Moves the victim's offer to the thief's stack. A worker may take back its own.
static bool take_offer(Worker *thief, Worker *victim) {
    if (load_acquire(&victim->offered) == 0) return false;
    pthread_mutex_lock(&victim->lock);
    size_t taken = victim->offered;
    if (taken > 0) {
        if (thief != victim) busy++;
        memcpy(thief->tracer.top, victim->offer, taken * sizeof(Work));
        thief->tracer.top += taken;
        store_release(&victim->offered, 0);
    }
    pthread_mutex_unlock(&victim->lock);
    return taken > 0;
}

// The worker is counted as busy, until this returns.
static void work(Worker *worker) {
    worker->has_worked = true;
    ownership_rest(&worker->tracer, false);
    do {
        current_drain(&worker->tracer);
        worker->tracer.top = worker->tracer.bottom = worker->stack;
    } while (take_offer(worker, worker));
    ownership_rest(&worker->tracer, true);
    busy--;
}

static bool steal_and_work(Worker *thief) {
    for (uint32_t step = 1; step < count && load_relaxed(&busy) < load_relaxed(&limit); step++) {
        if (!take_offer(thief, &workers[((size_t)(thief - workers) + step) % count])) continue;
        work(thief);
        return true;
    }
    return false;
}

// Whoever has the work may need this very processor.
void workers_idle(uint32_t tries) {
    if (tries % 128 == 127) sched_yield();
    cpu_relax();
}

static void *help(void *argument) {
    Worker *worker = argument;
    for (;;) {
        uint32_t seen = offers;
        if (steal_and_work(worker)) continue;
        int64_t deadline = clock_now() + SPIN_NANOS;
        for (uint32_t tries = 0; load_relaxed(&offers) == seen && clock_now() < deadline; tries++)
            workers_idle(tries);
        if (offers != seen) continue;
        sleepers++;
        futex_wait(&offers, seen, NO_DEADLINE);
        sleepers--;
    }
    return NULL;
}

typedef struct Launch {
    void *(*run)(void *argument);
    void *argument;
} Launch;

static void *launch(void *argument) {
    Launch plan = *(Launch *)argument;
    free(argument);
    placement_take();
    return plan.run(plan.argument);
}

// Such a thread runs beside the program's, so it takes a place as they do.
void workers_spawn(const char *name, void *(*run)(void *argument), void *argument) {
    Launch *plan = memory_allocate(sizeof(Launch));
    *plan = (Launch){run, argument};
    os_spawn(name, launch, plan);
}

// The oldest items stand for the most work. Offering every second one divides it about evenly.
static void make_offer(Worker *worker) {
    Tracer *tracer = &worker->tracer;
    size_t size = MIN((size_t)(tracer->top - tracer->bottom) / 2, MOST_OFFERED);
    pthread_mutex_lock(&worker->lock);
    for (size_t i = size; i-- > 0;) {
        worker->offer[i] = tracer->bottom[2 * i];
        tracer->bottom[size + i] = tracer->bottom[2 * i + 1];
    }
    tracer->bottom += size;
    store_release(&worker->offered, size);
    pthread_mutex_unlock(&worker->lock);
    offers++;
    if (sleepers > 0) futex_wake_all(&offers);
}

void workers_share(Tracer *tracer) {
    Worker *worker = (Worker *)tracer;
    worker->deepest = MAX(worker->deepest, tracer->top);
    if (!tracer->is_shared && ++rounds_alone < ROUNDS_ALONE) return;
    ownership_pass(tracer);
    bool is_wanted = load_relaxed(&busy) < load_relaxed(&limit) && load_relaxed(&worker->offered) == 0;
    if (!is_wanted || tracer->top - tracer->bottom < 2) return;
    if (!helpers_started) {
        helpers_started = true;
        for (uint32_t number = 1; number < count; number++)
            helpers[number - 1] = os_spawn("GC worker", help, &workers[number]);
    }
    if (worker == workers) placement_arrange_helpers(helpers, count - 1);
    if (!tracer->is_shared) ownership_reset();
    tracer->is_shared = true;
    make_offer(worker);
}

void workers_drain(Drain *drain) {
    current_drain = drain;
    busy++;
    work(workers);
    for (uint32_t tries = 0; busy != 0; tries++) {
        if (!steal_and_work(workers)) workers_idle(tries);
    }
}

static void (*current_task)(size_t number);

static void drain_tasks(Tracer *tracer) {
    while (tracer->top > tracer->bottom) {
        workers_share(tracer);
        current_task(*--tracer->top);
    }
}

void workers_for_each(size_t task_count, void (*task)(size_t number)) {
    workers_begin();
    rounds_alone = ROUNDS_ALONE;
    current_task = task;
    while (task_count > 0) *workers->tracer.top++ = --task_count;
    workers_drain(drain_tasks);
}

#include "threads/safepoint.h"

#include <sched.h>
#include <unistd.h>

#include "core/base/os.h"
#include "threads/stop_record.h"
#include "threads/thread_list.h"

const PollingScheme *polling_scheme;
const char *const poll_placement_names[POLL_PLACEMENT_COUNT] = {"returns", "entries"};
const char *const poll_placement_summaries[POLL_PLACEMENT_COUNT] = {
    "at loops' back edges, and as part of each return",
    "at loops' back edges, and in an instruction at the start of each method",
};
PollPlacement poll_placement;
_Atomic uint32_t safepoint_requested;
_Atomic uint64_t safepoints_ended;

// How many threads sleep until a stop ends, so that a lone thread makes no system call.
static _Atomic uint32_t sleepers;

// The stop that is in progress. Guarded by the world lock.
static Stop stop;
static Thread *held_thread;
static VECTOR(Thread *) awaited;

void safepoint_flag_thread(Thread *thread, bool armed) {
    store_release(&thread->poll_requested, armed);
}

void safepoint_flag_threads(Thread *threads, bool armed) {
    for (Thread *thread = threads; thread != NULL; thread = thread->next)
        safepoint_flag_thread(thread, armed);
}

void safepoint_await_end(Thread *thread) {
    do {
        thread_leave_java(thread, THREAD_BLOCKED);
        sleepers++;
        futex_wait(thread->is_held ? &thread->is_held : &safepoint_requested, 1, NO_DEADLINE);
        sleepers--;
        atomic_store(&thread->state, THREAD_IN_JAVA);
    } while (thread_must_stop(thread));
}

void safepoint_block(Thread *thread) {
    if (!thread_must_stop(thread)) return;
    thread->polled_at = clock_uptime();
    safepoint_await_end(thread);
}

// A thread that is quick has taken its poll before the requester first looks at it.
static void expect(Thread *thread) {
    if (atomic_load(&thread->state) == THREAD_IN_JAVA || thread->polled_at != 0)
        vector_push(&awaited, thread);
}

// A thread that polls notes its own time. One that calls native code or blocks instead is timed here.
static void note_arrival(Thread *thread) {
    bool polled = thread->polled_at != 0;
    int64_t time = polled ? thread->polled_at : clock_uptime();
    thread->polled_at = 0;
    stop_add_arrival(&stop, thread, time, polled);
}

// A running thread arrives within microseconds, so spinning is quickest. One that is not running needs
// this processor to get there.
static void give_way(uint32_t tries) {
    enum { SPINS = 100, YIELDS = 2000 };
    if (tries < SPINS) {
        cpu_relax();
    } else if (tries < SPINS + YIELDS) {
        sched_yield();
    } else {
        usleep(50);
    }
}

// It looks at every thread in each round, so that a slow one does not make the others seem slow.
static void await_arrivals(void) {
    for (uint32_t tries = 0; awaited.count > 0; tries++) {
        if (tries > 0) give_way(tries);
        for (size_t i = awaited.count; i-- > 0;) {
            if (atomic_load(&awaited.items[i]->state) == THREAD_IN_JAVA) continue;
            note_arrival(awaited.items[i]);
            awaited.items[i] = vector_pop(&awaited);
        }
    }
    stop_reached(&stop);
}

static void stop_all_but(const Thread *self) {
    stop.kind = STOP_SAFEPOINT;
    atomic_store(&safepoint_requested, 1);
    if (polling_scheme->set_armed != NULL) polling_scheme->set_armed(all_threads, true);
    for (Thread *thread = all_threads; thread != NULL; thread = thread->next) {
        if (thread != self) expect(thread);
    }
    await_arrivals();
}

void world_stop(Thread *self, const char *cause) {
    stop_begin(&stop, cause);
    stop_all_but(self);
}

void world_stop_one(Thread *self, Thread *target, const char *cause) {
    CHECK(target != self);
    stop_begin(&stop, cause);
    held_thread = target;
    atomic_store(&target->is_held, 1);
    if (polling_scheme->set_armed_alone != NULL) {
        polling_scheme->set_armed_alone(target, true);
    } else if (atomic_load(&target->state) == THREAD_IN_JAVA) {
        return stop_all_but(self);
    }
    stop.kind = STOP_HANDSHAKE;
    expect(target);
    await_arrivals();
}

static void release(_Atomic uint32_t *request) {
    atomic_store(request, 0);
    if (sleepers > 0) futex_wake_all(request);
}

void world_resume(void) {
    if (stop.kind == STOP_SAFEPOINT) {
        if (polling_scheme->set_armed != NULL) polling_scheme->set_armed(all_threads, false);
    } else if (polling_scheme->set_armed_alone != NULL) {
        polling_scheme->set_armed_alone(held_thread, false);
    }
    // A thread that wakes may take this processor, and then the time until it is given back is no pause.
    stop.duration = clock_uptime() - stop.start;
    safepoints_ended++;
    if (stop.kind == STOP_SAFEPOINT) release(&safepoint_requested);
    if (held_thread != NULL) release(&held_thread->is_held);
    held_thread = NULL;
    stop_end(&stop);
}

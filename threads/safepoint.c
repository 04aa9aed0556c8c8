#include "threads/safepoint.h"

#include <sched.h>
#include <unistd.h>

#include "core/base/options.h"
#include "core/base/os.h"
#include "threads/thread_list.h"

const PollingScheme *polling_scheme;
_Atomic uint32_t safepoint_requested;
Durations times_to_safepoint;

// How many threads sleep on `safepoint_requested`, so that a lone thread makes no system call.
static _Atomic uint32_t sleepers;

void safepoint_block(Thread *thread) {
    do {
        thread_leave_java(thread, THREAD_BLOCKED);
        sleepers++;
        futex_wait(&safepoint_requested, 1, NO_DEADLINE);
        sleepers--;
        atomic_store(&thread->state, THREAD_IN_JAVA);
    } while (atomic_load(&safepoint_requested) != 0);
}

// A running thread arrives within microseconds, so spinning is quickest. One that is not running needs
// this processor to get there.
static void await_arrival(const Thread *thread) {
    enum { SPINS = 200, YIELDS = 2000 };
    for (uint32_t tries = 0; atomic_load(&thread->state) == THREAD_IN_JAVA; tries++) {
        if (tries < SPINS) {
            cpu_relax();
        } else if (tries < SPINS + YIELDS) {
            sched_yield();
        } else {
            usleep(50);
        }
    }
}

void world_stop(Thread *self) {
    int64_t start = clock_now();
    atomic_store(&safepoint_requested, 1);
    polling_scheme->set_armed(all_threads, true);
    for (const Thread *thread = all_threads; thread != NULL; thread = thread->next) {
        if (thread != self) await_arrival(thread);
    }
    if (options.stats_file != NULL) vector_push(&times_to_safepoint, clock_now() - start);
}

void world_resume(void) {
    polling_scheme->set_armed(all_threads, false);
    atomic_store(&safepoint_requested, 0);
    if (sleepers > 0) futex_wake_all(&safepoint_requested);
}

#include "threads/parking.h"

#include "core/base/os.h"
#include "core/model/upcalls.h"
#include "threads/safepoint.h"

enum { WAKEUP_NONE, WAKEUP_SENT, WAKEUP_SLEEPING };

// Sleeping and being woken take microseconds, so a thread that is about to be woken does better to spin.
// Whether it is can only be guessed from the past: each failure in a row doubles the waits that do not try.
static void spin_for_wake(Thread *thread, int64_t deadline) {
    enum { SPIN_NANOS = 20 * NANOS_PER_MICRO, HIGHEST_PENALTY = 1023 };
    if (thread->spins_to_skip > 0) {
        thread->spins_to_skip--;
        return;
    }
    if (os_usable_cpus() == 1) return;
    int64_t end = clock_now() + SPIN_NANOS;
    end = MIN(end, deadline);
    while (load_relaxed(&thread->wakeup) == WAKEUP_NONE && clock_now() < end) cpu_relax();
    bool paid = load_relaxed(&thread->wakeup) != WAKEUP_NONE;
    thread->spins_to_skip = thread->spin_penalty =
        paid ? 0 : MIN(2 * thread->spin_penalty + 1, HIGHEST_PENALTY);
}

void thread_await_wake(Thread *thread, int64_t deadline) {
    if (thread->wakeup == WAKEUP_NONE) {
        thread_leave_java(thread, THREAD_BLOCKED);
        spin_for_wake(thread, deadline);
        uint32_t expected = WAKEUP_NONE;
        if (atomic_compare_exchange_strong(&thread->wakeup, &expected, WAKEUP_SLEEPING))
            futex_wait(&thread->wakeup, WAKEUP_SLEEPING, deadline);
        thread_enter_java(thread);
    }
    atomic_store(&thread->wakeup, WAKEUP_NONE);
}

void thread_wake(Thread *thread) {
    if (atomic_exchange(&thread->wakeup, WAKEUP_SENT) == WAKEUP_SLEEPING) futex_wake_all(&thread->wakeup);
}

bool thread_sleep(Thread *thread, int64_t deadline) {
    thread->waited_count++;
    thread_set_status(thread, STATUS_SLEEPING);
    while (!thread_is_interrupted(thread) && clock_now() < deadline) thread_await_wake(thread, deadline);
    thread_set_status(thread, STATUS_RUNNABLE);
    return !thread_is_interrupted(thread);
}

void thread_park(Thread *thread, int64_t deadline) {
    bool timed = deadline != NO_DEADLINE;
    thread->waited_count++;
    thread_set_status(thread, timed ? STATUS_TIMED_PARKED : STATUS_PARKED);
    while (!atomic_exchange(&thread->permit, false) && !thread_is_interrupted(thread) &&
           (!timed || clock_now() < deadline)) {
        thread_await_wake(thread, deadline);
    }
    thread_set_status(thread, STATUS_RUNNABLE);
}

void thread_unpark(Thread *thread) {
    atomic_store(&thread->permit, true);
    thread_wake(thread);
}

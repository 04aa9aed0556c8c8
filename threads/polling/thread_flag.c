// Thread flag: every poll loads a flag in the polling thread's own record, tests it, and branches.
// Arming takes a store for each thread, but the polls share no cache line, and one thread can be
// stopped alone.

#include "core/model/polling.h"

static void thread_flag_set_armed_alone(Thread *thread, bool armed) {
    store_release(&thread->poll_requested, armed);
}

static void thread_flag_set_armed(Thread *threads, bool armed) {
    for (Thread *thread = threads; thread != NULL; thread = thread->next)
        thread_flag_set_armed_alone(thread, armed);
}

const PollingScheme thread_flag_polling = {
    .name = "thread-flag",
    .summary = "load, test and branch on a flag in each thread",
    .poll = POLL_THREAD_FLAG,
    .set_armed = thread_flag_set_armed,
    .set_armed_alone = thread_flag_set_armed_alone,
};

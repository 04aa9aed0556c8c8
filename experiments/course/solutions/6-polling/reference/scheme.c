// Selective polling: every poll tests a flag in the thread's own record, and a safepoint raises only the
// flags of the threads that are in Java. Any other sees the request itself on its way back, in
// `thread_enter_java`.

#include "core/model/polling.h"

static void selective_set_armed_alone(Thread *thread, bool armed) {
    store_release(&thread->poll_requested, armed);
}

// By the time of disarming, the threads that were in Java are blocked.
static void selective_set_armed(Thread *threads, bool armed) {
    for (Thread *thread = threads; thread != NULL; thread = thread->next) {
        bool is_running = atomic_load(&thread->state) == THREAD_IN_JAVA;
        if (armed ? is_running : thread->poll_requested) selective_set_armed_alone(thread, armed);
    }
}

const PollingScheme selective_polling = {
    .name = "selective",
    .summary = "a flag in each thread, raised only in those that run Java code",
    .poll = POLL_THREAD_FLAG,
    .set_armed = selective_set_armed,
    .set_armed_alone = selective_set_armed_alone,
};

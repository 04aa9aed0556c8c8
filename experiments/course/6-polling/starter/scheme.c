// Selective polling: every poll tests a flag in the thread's own record, and a safepoint raises only the
// flags of the threads that need one.

#include "core/model/polling.h"

static void selective_set_armed(Thread *threads, bool armed) {
    (void)threads, (void)armed;
}

const PollingScheme selective_polling = {
    .name = "selective",
    .summary = "a flag in each thread, raised only in those that run Java code",
    .poll = POLL_THREAD_FLAG,
    .set_armed = selective_set_armed,
    // Add set_armed_alone.
};

// Thread flag: every poll loads a flag in the polling thread's own record, tests it, and branches.
// Arming takes a store for each thread, but the polls share no cache line, and one thread can be
// stopped alone.

#include "threads/safepoint.h"

const PollingScheme thread_flag_polling = {
    .name = "thread-flag",
    .summary = "load, test and branch on a flag in each thread",
    .poll = POLL_THREAD_FLAG,
    .set_armed = safepoint_flag_threads,
    .set_armed_alone = safepoint_flag_thread,
};

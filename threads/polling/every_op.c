// Every op: the textbook interpreter's poll, a test of the thread's flag before each instruction. Branches
// and returns need none of their own. A thread that sees the flag stops at the first instruction that has a
// reference map, which is never more than a run of arithmetic away.

#include "threads/safepoint.h"

const PollingScheme every_op_polling = {
    .name = "every-op",
    .summary = "test a flag in each thread before every instruction",
    .poll = POLL_NONE,
    .polls_every_op = true,
    .set_armed = safepoint_flag_threads,
    .set_armed_alone = safepoint_flag_thread,
};

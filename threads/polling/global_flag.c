// Global flag: every poll loads one word that all threads share, tests it, and branches.
// The word is `safepoint_requested` itself, which the framework sets, so there is nothing more to arm.

#include "core/model/polling.h"

const PollingScheme global_flag_polling = {
    .name = "global-flag",
    .summary = "load, test and branch on one shared word",
    .poll = POLL_GLOBAL_FLAG,
};

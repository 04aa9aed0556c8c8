// None: Java code never polls. It is the baseline that the cost of the others is measured against, and goes
// only with the collector that never collects. What must still stop a thread, as a thread dump must, waits
// until that thread blocks or calls native code.

#include "core/model/polling.h"

const PollingScheme none_polling = {
    .name = "none",
    .summary = "no polls: a baseline, only for -XX:GC=none",
    .poll = POLL_NONE,
};

// The interface of a safepoint polling scheme: one of the VM's three kinds of module.
#pragma once

#include "core/model/thread.h"

// The test that polling instructions make. The translator picks the variants that match.
typedef enum PollKind {
    POLL_NONE,
    POLL_GLOBAL_FLAG,
    POLL_THREAD_FLAG,
    POLL_GUARD_PAGE,
    POLL_KIND_COUNT,
} PollKind;

typedef struct PollingScheme {
    const char *name;
    const char *summary;
    PollKind poll;
    // Makes the next poll of every thread in the list succeed, or no longer succeed.
    void (*set_armed)(Thread *threads, bool armed);
    // The same for one thread alone. NULL if the scheme cannot tell threads apart.
    void (*set_armed_alone)(Thread *thread, bool armed);
} PollingScheme;

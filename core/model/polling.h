// The interface of a safepoint polling scheme: one of the VM's three kinds of module.
#pragma once

#include "core/base/cpu.h"
#include "core/model/thread.h"

// The test that polling instructions make. The translator picks the variants that match.
typedef enum PollKind {
    POLL_NONE,
    POLL_GLOBAL_FLAG,
    POLL_THREAD_FLAG,
    POLL_GUARD_PAGE,
    POLL_CODE_PATCH,
    POLL_KIND_COUNT,
} PollKind;

// The polls of the kind POLL_CODE_PATCH in one piece of machine code. Each is a `cpu_is_patched`.
typedef struct PatchSites {
    uint8_t *writable;      // Where to write the code,
    const uint8_t *code;    // and where it runs.
    const Diversion *sites; // As offsets into the code.
    size_t count;
    struct PatchSites *next; // These two are the scheme's.
    struct PatchSites **link;
} PatchSites;

typedef struct PollingScheme {
    const char *name;
    const char *summary;
    PollKind poll;
    // If set, the engines also test the thread's flag before each instruction.
    bool polls_every_op;
    // Optional. It runs before any Java code does.
    void (*start)(void);
    // Makes the next poll of every thread in the list succeed, or no longer succeed. NULL if there is nothing
    // to do.
    void (*set_armed)(Thread *threads, bool armed);
    // The same for one thread alone. NULL if the scheme cannot tell threads apart.
    void (*set_armed_alone)(Thread *thread, bool armed);
    // For POLL_CODE_PATCH: machine code has been made and has not yet run, or is about to be freed.
    void (*add_sites)(PatchSites *sites);
    void (*remove_sites)(PatchSites *sites);
} PollingScheme;

// A baseline for measuring the others. A thread stops only when it leaves Java code.
ALWAYS_INLINE bool scheme_never_polls(const PollingScheme *scheme) {
    return scheme->poll == POLL_NONE && !scheme->polls_every_op;
}

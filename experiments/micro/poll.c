// The cost of each poll by itself, when no safepoint is requested. engines.c measures it inside a loop.
#include "experiments/micro/micro.h"
#include "threads/safepoint.h"

enum { POLLS = 1 << 20 };

ALWAYS_INLINE uint64_t poll_batch(PollKind kind) {
    Thread *thread = micro_thread;
    const char *heap = heap_base;
    // Unrolled, or the loop's own branch would hide the poll.
#pragma clang loop unroll_count(16)
    for (uint32_t i = 0; i < POLLS; i++) {
        if (unlikely(safepoint_poll_fires(kind, thread, heap))) safepoint_block(thread);
        KEEP(thread);
    }
    return POLLS;
}

// Each case is compiled for its own kind, as the handlers are.
static uint64_t poll(const void *scheme) {
    if (((const PollingScheme *)scheme)->polls_every_op) return poll_batch(POLL_THREAD_FLAG);
    switch (((const PollingScheme *)scheme)->poll) {
    case POLL_NONE: return poll_batch(POLL_NONE);
    case POLL_GLOBAL_FLAG: return poll_batch(POLL_GLOBAL_FLAG);
    case POLL_THREAD_FLAG: return poll_batch(POLL_THREAD_FLAG);
    case POLL_GUARD_PAGE: return poll_batch(POLL_GUARD_PAGE);
    case POLL_CODE_PATCH: return poll_batch(POLL_CODE_PATCH);
    default: fatal("no microbenchmark knows the poll of %s", ((const PollingScheme *)scheme)->name);
    }
}

void add_poll_benchmarks(void) {
    for (const PollingScheme *const *scheme = polling_schemes; *scheme != NULL; scheme++) {
        SCOPED_TEXT(name);
        text_add(&name, "poll/alone/%s", (*scheme)->name);
        benchmark_add(text_string(&name), poll, *scheme);
    }
}

// Stopping the world, or one thread.
//
// The world is stopped when every thread but one is out of THREAD_IN_JAVA. A thread in Java leaves that
// state at its next poll. One in native code or blocked is not waited for: it stops itself on its way back.
#pragma once

#include "core/base/cpu.h"
#include "core/model/polling.h"

// The schemes, ending in NULL. The first is the default.
extern const PollingScheme *const polling_schemes[] INTERNAL;
extern const PollingScheme *polling_scheme INTERNAL;

// Where methods poll besides the back edges of their loops, so that recursion stops too. The first is the
// default.
typedef enum PollPlacement { POLL_AT_RETURNS, POLL_AT_ENTRIES, POLL_PLACEMENT_COUNT } PollPlacement;
extern const char *const poll_placement_names[POLL_PLACEMENT_COUNT] INTERNAL;
extern const char *const poll_placement_summaries[POLL_PLACEMENT_COUNT] INTERNAL;
extern PollPlacement poll_placement INTERNAL;

// Not 0 from the request for a safepoint to its end, under every scheme. Stopped threads sleep on it.
extern _Atomic uint32_t safepoint_requested INTERNAL;
// Goes up just before that is cleared.
extern _Atomic uint64_t safepoints_ended INTERNAL;

// The poll of each scheme. `kind` is a constant wherever this is inlined.
ALWAYS_INLINE bool safepoint_poll_fires(PollKind kind, const Thread *thread, const char *heap) {
    switch (kind) {
    case POLL_GLOBAL_FLAG: return load_relaxed(&safepoint_requested) != 0;
    case POLL_THREAD_FLAG: return load_relaxed(&thread->poll_requested);
    case POLL_GUARD_PAGE: return cpu_load_faults(heap - GUARD_BELOW_HEAP);
    case POLL_CODE_PATCH: return cpu_is_patched();
    default: return false;
    }
}

// Arming, for the schemes that test a flag in each thread.
void safepoint_flag_thread(Thread *thread, bool armed);
void safepoint_flag_threads(Thread *threads, bool armed);

ALWAYS_INLINE bool thread_must_stop(const Thread *thread) {
    return (atomic_load(&safepoint_requested) | atomic_load(&thread->is_held)) != 0;
}

// Waits until the thread may run again. Its frames and handles may be changed meanwhile.
void safepoint_await_end(Thread *thread);
// The slow path of a poll: it notes the thread's arrival, and then does the same.
void safepoint_block(Thread *thread);

// A poll for long loops in the VM's own code. It may collect.
ALWAYS_INLINE void safepoint_poll(Thread *thread) {
    if (unlikely(thread_must_stop(thread))) safepoint_block(thread);
}

ALWAYS_INLINE void thread_leave_java(Thread *thread, ThreadState state) {
    store_release(&thread->state, state);
}

// It may collect.
ALWAYS_INLINE void thread_enter_java(Thread *thread) {
    // Both accesses are sequentially consistent, as are their mirror images in `world_stop`. So either
    // this thread sees the request, or the requester sees that it is in Java.
    atomic_store(&thread->state, THREAD_IN_JAVA);
    if (unlikely(thread_must_stop(thread))) safepoint_await_end(thread);
}

// The caller holds the world lock from before it stops threads until after `world_resume`. It is in Java, or
// else `self` is NULL. `cause` is for the record, and lasts for ever.
void world_stop(Thread *self, const char *cause);
// A handshake: stops another thread, and if the scheme allows it no others. So the caller may read that
// thread's frames, but the heap goes on changing.
void world_stop_one(Thread *self, Thread *target, const char *cause);
void world_resume(void);

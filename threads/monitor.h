// Java's monitors (JLS 17.1 and 17.2).
//
// A lock is one bit in the object's header. Who holds it, and how often, is on the holder's own lock stack.
// Threads that wait for a lock or a notification stand in a side table of queues, found by the object's
// identity hash, which no collection changes. So an object needs no monitor record, and none is ever freed.
#pragma once

#include "core/model/thread.h"

ALWAYS_INLINE void monitor_push(Thread *thread, Ref ref, const Slot *fp, bool nested) {
    *thread->locks_top++ =
        (LockRecord){.object = ref, .nested = nested, .frame = (uint32_t)(fp - thread->stack)};
}

// The uncontended case, for the frame `fp`. If it returns false, call `monitor_enter`.
ALWAYS_INLINE bool monitor_try_enter(Thread *thread, Object *object, Ref ref, const Slot *fp) {
    if (unlikely(thread->locks_top == thread->locks_limit)) return false;
    uint32_t state = load_relaxed(&object->state);
    bool nested = (state & STATE_LOCKED) != 0;
    if (nested ? thread->locks_top[-1].object != ref
               : !atomic_compare_exchange_strong(&object->state, &state, state | STATE_LOCKED)) {
        return false;
    }
    monitor_push(thread, ref, fp, nested);
    return true;
}

// Wakes one thread that waits for the lock. It does not collect.
void monitor_wake_successor(Ref ref);

ALWAYS_INLINE void monitor_release(Object *object, Ref ref) {
    if (unlikely(atomic_fetch_sub(&object->state, STATE_LOCKED) & STATE_CONTENDED))
        monitor_wake_successor(ref);
}

// The case of the lock taken last. If it returns false, call `monitor_exit`. `ref` is not null.
ALWAYS_INLINE bool monitor_try_exit(Thread *thread, Object *object, Ref ref) {
    LockRecord *record = thread->locks_top - 1;
    if (unlikely(record->object != ref)) return false;
    thread->locks_top = record;
    if (!record->nested) monitor_release(object, ref);
    return true;
}

// Takes the lock for the frame `fp`, or for C code if that is NULL. It may collect.
void monitor_enter(Thread *thread, Ref ref, const Slot *fp);
// Returns false if the thread does not hold the lock. It does not collect.
bool monitor_exit(Thread *thread, Ref ref);
// Releases the locks that a frame still holds as it ends. Returns false if there were none.
bool monitor_exit_frame(Thread *thread, const Slot *fp);
// Releases whatever an ending thread still holds.
void monitor_exit_all(Thread *thread);

bool monitor_is_held(const Thread *thread, Ref ref);
// The thread that holds the lock, or NULL. The world is stopped.
Thread *monitor_owner(Ref ref);

// For both of these the thread holds the lock. `monitor_wait` may collect, and returns false if the wait
// ended because of an interrupt.
bool monitor_wait(Thread *thread, Ref ref, int64_t deadline);
void monitor_notify(Ref ref, bool all);

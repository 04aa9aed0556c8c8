#include "threads/monitor.h"

#include <string.h>

#include "core/base/os.h"
#include "core/model/upcalls.h"
#include "threads/parking.h"
#include "threads/safepoint.h"
#include "threads/thread_list.h"

// The threads that wait on the objects whose hashes lead here, oldest first. The lock is held only
// briefly and only in Java, so never during a collection.
typedef struct Queue {
    _Alignas(64) pthread_mutex_t lock;
    Thread *first;
    Thread *last;
} Queue;

static Queue queues[256];

static Queue *lock_queue(uint32_t hash) {
    Queue *queue = &queues[hash % COUNT_OF(queues)];
    pthread_mutex_lock(&queue->lock);
    return queue;
}

static uint32_t existing_hash(Ref ref) {
    return load_relaxed(&object_at(ref)->state) >> STATE_HASH_SHIFT;
}

static Queue *lock_own_queue(Thread *thread) {
    return lock_queue(object_hash(thread->monitor, &thread->monitor_hash_generator));
}

static void enqueue(Queue *queue, Thread *thread, MonitorRole role) {
    thread->monitor_role = role;
    thread->next_waiter = NULL;
    *(queue->first == NULL ? &queue->first : &queue->last->next_waiter) = thread;
    queue->last = thread;
}

static void dequeue(Queue *queue, Thread *thread) {
    Thread *previous = NULL;
    Thread **link = &queue->first;
    for (; *link != thread; link = &previous->next_waiter) previous = *link;
    *link = thread->next_waiter;
    if (queue->last == thread) queue->last = previous;
    thread->monitor_role = MONITOR_NONE;
}

static Thread *find_waiter(Thread *thread, Ref ref, MonitorRole role) {
    while (thread != NULL && (thread->monitor_role != role || thread->monitor != ref))
        thread = thread->next_waiter;
    return thread;
}

// The woken thread must set STATE_CONTENDED again on behalf of those it leaves in the queue. Until it
// does, releases wake no one else, so a busy lock has one contender awake and not a herd.
void monitor_wake_successor(Ref ref) {
    Queue *queue = lock_queue(existing_hash(ref));
    atomic_fetch_and(&object_at(ref)->state, ~(uint32_t)STATE_CONTENDED);
    Thread *successor = find_waiter(queue->first, ref, MONITOR_ENTERING);
    if (successor != NULL) dequeue(queue, successor);
    pthread_mutex_unlock(&queue->lock);
    if (successor != NULL) thread_wake(successor);
}

static bool spin_for_lock(Ref ref, uint32_t more_bits) {
    Object *object = object_at(ref);
    for (int tries = os_usable_cpus() > 1 ? 100 : 1; tries > 0; tries--) {
        uint32_t state = load_relaxed(&object->state);
        if ((state & STATE_LOCKED) == 0 &&
            atomic_compare_exchange_strong(&object->state, &state, state | STATE_LOCKED | more_bits)) {
            return true;
        }
        cpu_relax();
    }
    return false;
}

static void await_turn(Thread *thread) {
    thread->blocked_count++;
    thread_set_status(thread, STATUS_BLOCKED);
    while (thread->monitor_role != MONITOR_NONE) thread_await_wake(thread, NO_DEADLINE);
}

// Takes the lock of `thread->monitor`.
static void acquire(Thread *thread, bool was_queued) {
    while (!spin_for_lock(thread->monitor, was_queued ? STATE_CONTENDED : 0)) {
        Queue *queue = lock_own_queue(thread);
        Object *object = object_at(thread->monitor);
        uint32_t state = load_relaxed(&object->state);
        bool must_sleep = (state & STATE_LOCKED) != 0 &&
                          atomic_compare_exchange_strong(&object->state, &state, state | STATE_CONTENDED);
        if (must_sleep) enqueue(queue, thread, MONITOR_ENTERING);
        pthread_mutex_unlock(&queue->lock);
        if (must_sleep) await_turn(thread);
        was_queued |= must_sleep;
    }
    if (thread->status != STATUS_RUNNABLE) thread_set_status(thread, STATUS_RUNNABLE);
}

static LockRecord *find_record(const Thread *thread, Ref ref) {
    for (LockRecord *record = thread->locks_top - 1; record > thread->locks; record--) {
        if (record->object == ref) return record;
    }
    return NULL;
}

static void grow_lock_stack(Thread *thread) {
    size_t count = (size_t)(thread->locks_top - thread->locks);
    thread->locks = memory_resize(thread->locks, 2 * count * sizeof(LockRecord));
    thread->locks_top = thread->locks + count;
    thread->locks_limit = thread->locks + 2 * count;
}

void monitor_enter(Thread *thread, Ref ref, const Slot *fp) {
    if (thread->locks_top == thread->locks_limit) grow_lock_stack(thread);
    bool nested = monitor_is_held(thread, ref);
    if (!nested) {
        thread->monitor = ref;
        acquire(thread, false);
        ref = thread->monitor;
        thread->monitor = 0;
    }
    monitor_push(thread, ref, fp != NULL ? fp : thread->stack, nested);
}

bool monitor_exit(Thread *thread, Ref ref) {
    LockRecord *record = find_record(thread, ref);
    if (record == NULL) return false;
    if (!record->nested) monitor_release(object_at(ref), ref);
    thread->locks_top--;
    memmove(record, record + 1, (size_t)(thread->locks_top - record) * sizeof(LockRecord));
    return true;
}

bool monitor_exit_frame(Thread *thread, const Slot *fp) {
    uint32_t frame = (uint32_t)(fp - thread->stack);
    bool found = false;
    // Locks that native code took may lie above the frame's, and outlive it.
    for (LockRecord *record = thread->locks_top - 1; record > thread->locks; record--) {
        if (record->frame != 0 && record->frame < frame) break;
        if (record->frame != 0) found = monitor_exit(thread, record->object);
    }
    return found;
}

void monitor_exit_all(Thread *thread) {
    while (thread->locks_top - 1 > thread->locks) monitor_exit(thread, thread->locks_top[-1].object);
}

bool monitor_is_held(const Thread *thread, Ref ref) {
    // A waiting thread keeps its records, but not the lock.
    return (load_relaxed(&object_at(ref)->state) & STATE_LOCKED) != 0 && thread->monitor != ref &&
           find_record(thread, ref) != NULL;
}

Thread *monitor_owner(Ref ref) {
    Thread *thread = all_threads;
    while (thread != NULL && !monitor_is_held(thread, ref)) thread = thread->next;
    return thread;
}

// Returns true if the thread was notified, and otherwise takes it out of the queue.
static bool await_notification(Thread *thread, int64_t deadline) {
    while (thread->monitor_role == MONITOR_WAITING && !thread_is_interrupted(thread) &&
           (deadline == NO_DEADLINE || clock_now() < deadline)) {
        thread_await_wake(thread, deadline);
    }
    if (thread->monitor_role != MONITOR_WAITING) return true;
    Queue *queue = lock_own_queue(thread);
    bool notified = thread->monitor_role != MONITOR_WAITING;
    if (!notified) dequeue(queue, thread);
    pthread_mutex_unlock(&queue->lock);
    return notified;
}

bool monitor_wait(Thread *thread, Ref ref, int64_t deadline) {
    if (thread_is_interrupted(thread)) return false;
    thread->monitor = ref;
    thread->waited_count++;
    thread_set_status(thread, deadline == NO_DEADLINE ? STATUS_WAITING : STATUS_TIMED_WAITING);
    Queue *queue = lock_own_queue(thread);
    enqueue(queue, thread, MONITOR_WAITING);
    pthread_mutex_unlock(&queue->lock);
    monitor_release(object_at(ref), ref);

    bool notified = await_notification(thread, deadline);
    if (notified) await_turn(thread);
    acquire(thread, notified);
    thread->monitor = 0;
    // A notification must not be lost to an interrupt (JLS 17.2.4), so then the interrupt stays pending.
    return notified || !thread_is_interrupted(thread);
}

// A notified thread could not run until the lock is free, so it is not woken, but put in line for the lock.
void monitor_notify(Ref ref, bool all) {
    uint32_t hash = existing_hash(ref);
    if (hash == 0) return; // Whoever waits gives the object a hash.
    Queue *queue = lock_queue(hash);
    Thread *waiter = find_waiter(queue->first, ref, MONITOR_WAITING);
    if (waiter != NULL) atomic_fetch_or(&object_at(ref)->state, STATE_CONTENDED);
    while (waiter != NULL) {
        thread_set_status(waiter, STATUS_BLOCKED);
        waiter->monitor_role = MONITOR_ENTERING;
        waiter = all ? find_waiter(waiter, ref, MONITOR_WAITING) : NULL;
    }
    pthread_mutex_unlock(&queue->lock);
}

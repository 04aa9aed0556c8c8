#include "threads/thread_list.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "core/base/options.h"
#include "threads/placement.h"
#include "threads/safepoint.h"

// A frame here is about twice the size of one that a compiler would make, and -Xss is chosen for those.
enum { JAVA_STACK_SCALE = 2 };
// The room for the largest frame beyond the limit, and for the arguments of one more call.
#define STACK_SLACK_BYTES (576 * KB)
#define HANDLE_BYTES (16 * MB)
// Faults are handled on a stack of their own, so that an overflow of the C stack is reported too.
#define SIGNAL_STACK_BYTES (128 * KB)
// What the VM and native libraries may use after the last check of the C stack.
#define C_STACK_SLACK_BYTES (160 * KB)
// So much of an ended thread's stacks stays in memory for the next.
#define KEPT_BYTES (64 * KB)

Thread *all_threads;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Thread *spare_threads;
static uint32_t threads_created;
static _Thread_local Thread *current;

void world_lock(Thread *self) {
    if (pthread_mutex_trylock(&lock) == 0) return;
    bool in_java = self != NULL && self->state == THREAD_IN_JAVA;
    if (in_java) thread_leave_java(self, THREAD_BLOCKED);
    pthread_mutex_lock(&lock);
    if (in_java) thread_enter_java(self);
}

void world_unlock(void) {
    pthread_mutex_unlock(&lock);
}

static size_t requested_stack_bytes(size_t stack_bytes) {
    if (stack_bytes == 0) stack_bytes = options.stack != 0 ? options.stack : 1 * MB;
    return align_up(MIN(MAX(stack_bytes, 128 * KB), 4 * GB), 64 * KB);
}

size_t thread_c_stack_bytes(size_t stack_bytes) {
    return requested_stack_bytes(stack_bytes) + C_STACK_SLACK_BYTES + 96 * KB;
}

static size_t mapping_bytes(size_t stack_bytes) {
    return JAVA_STACK_SCALE * stack_bytes + STACK_SLACK_BYTES + HANDLE_BYTES + SIGNAL_STACK_BYTES;
}

// A late wake-up for the record's last thread may still write two of its fields.
static void clear(Thread *thread) {
    _Static_assert(offsetof(Thread, permit) == offsetof(Thread, wakeup) + sizeof(uint32_t),
                   "they are neighbours");
    char *rest = (char *)(&thread->permit + 1);
    memset(thread, 0, offsetof(Thread, wakeup));
    store_relaxed(&thread->wakeup, 0);
    store_relaxed(&thread->permit, false);
    memset(rest, 0, (size_t)((char *)(thread + 1) - rest));
}

static Thread *take_spare(size_t stack_bytes) {
    Thread *thread = spare_threads != NULL ? spare_threads : memory_allocate(sizeof(Thread));
    spare_threads = thread->next;
    Slot *stack = thread->stack;
    if (stack != NULL && thread->stack_bytes != stack_bytes) {
        memory_unreserve(stack, mapping_bytes(thread->stack_bytes));
        stack = NULL;
    }
    clear(thread);
    thread->stack_bytes = stack_bytes;
    thread->stack = stack != NULL ? stack : memory_reserve(mapping_bytes(stack_bytes), 0);
    if (thread->stack != NULL) return thread;
    thread->next = spare_threads;
    spare_threads = thread;
    return NULL;
}

static void prepare(Thread *thread) {
    enum { FIRST_LOCKS = 16 };
    thread->stack_limit = thread->stack + JAVA_STACK_SCALE * thread->stack_bytes / sizeof(Slot);
    thread->handles = (Ref *)((char *)thread->stack_limit + STACK_SLACK_BYTES);
    thread->handles_top = thread->handles_floor = thread->handles;
    thread->handles_limit = thread->handles + HANDLE_BYTES / sizeof(Ref);
    thread->locks = memory_allocate(FIRST_LOCKS * sizeof(LockRecord));
    thread->locks_top = thread->locks + 1;
    thread->locks_limit = thread->locks + FIRST_LOCKS;
    thread->state = THREAD_IN_NATIVE;
    thread->status = STATUS_RUNNABLE;
    // The seeds depend only on the order in which threads start. An odd factor keeps them from being 0.
    threads_created++;
    thread->hash_generator = threads_created * 0x9E3779B1U;
    thread->monitor_hash_generator = threads_created * 0x85EBCA6BU;
}

Thread *thread_create(Thread *self, size_t stack_bytes) {
    world_lock(self);
    Thread *thread = take_spare(requested_stack_bytes(stack_bytes));
    if (thread != NULL) {
        prepare(thread);
        thread->next = all_threads;
        if (all_threads != NULL) all_threads->previous = thread;
        all_threads = thread;
    }
    world_unlock();
    return thread;
}

// A thread that attaches with a signal stack of its own keeps it.
static void set_signal_stack(const Thread *thread, bool wanted) {
    stack_t own = {
        .ss_sp = thread->handles_limit, .ss_size = SIGNAL_STACK_BYTES, .ss_flags = wanted ? 0 : SS_DISABLE};
    stack_t now;
    if (sigaltstack(NULL, &now) == 0 && (wanted ? (now.ss_flags & SS_DISABLE) != 0 : now.ss_sp == own.ss_sp))
        sigaltstack(&own, NULL);
}

void thread_bind(Thread *thread) {
    pthread_attr_t attributes;
    void *lowest = NULL;
    size_t bytes = 0;
    thread->os_thread = pthread_self();
    thread->os_id = gettid();
    pthread_getcpuclockid(thread->os_thread, &thread->cpu_clock);
    if (pthread_getattr_np(thread->os_thread, &attributes) == 0) {
        pthread_attr_getstack(&attributes, &lowest, &bytes);
        pthread_attr_destroy(&attributes);
    }
    thread->c_stack_limit = (char *)lowest + MIN(C_STACK_SLACK_BYTES, bytes / 2);
    set_signal_stack(thread, true);
    if (thread->is_service) {
        placement_leave();
    } else {
        placement_take();
    }
    current = thread;
}

void thread_destroy(Thread *self, Thread *thread) {
    if (thread == self) {
        set_signal_stack(thread, false);
        placement_leave();
    }
    memory_discard((char *)thread->stack + KEPT_BYTES,
                   (size_t)((char *)thread->handles - (char *)thread->stack) - KEPT_BYTES);
    world_lock(self);
    *(thread->previous != NULL ? &thread->previous->next : &all_threads) = thread->next;
    if (thread->next != NULL) thread->next->previous = thread->previous;
    free(thread->locks);
    vector_free(&thread->pinned);
    vector_free(&thread->barrier_log);
    vector_free(&thread->deleted_handles);
    vector_free(&thread->local_frames);
    thread->next = spare_threads;
    spare_threads = thread;
    world_unlock();
    if (thread == self) current = NULL;
}

Thread *thread_oldest(void) {
    Thread *oldest = all_threads;
    while (oldest->next != NULL) oldest = oldest->next;
    return oldest;
}

Thread *thread_current(void) {
    return current;
}

// What the VM keeps for each thread. Unless a field says otherwise, only the thread itself touches it,
// and others only while the world is stopped.
#pragma once

#include <pthread.h>

#include "core/base/log.h"
#include "core/base/vector.h"
#include "core/model/collector.h"
#include "core/model/frame.h"

// A reference that C code holds across collections: the address of a root. NULL stands for null. JNI's
// jobject is the same thing.
typedef Ref *Handle;

typedef enum ThreadState : uint32_t {
    THREAD_IN_JAVA,   // Running Java code or the VM's own. Only in this state may it touch the heap.
    THREAD_IN_NATIVE, // Running a native library's code.
    THREAD_BLOCKED,   // Waiting inside the VM.
} ThreadState;

// What Thread.getState() reports, in JVMTI's bits, as the class library expects them.
typedef enum ThreadStatus {
    STATUS_NEW = 0,
    STATUS_TERMINATED = 0x002,
    STATUS_RUNNABLE = 0x005,
    STATUS_SLEEPING = 0x0e1,
    STATUS_WAITING = 0x191,
    STATUS_TIMED_WAITING = 0x1a1,
    STATUS_PARKED = 0x291,
    STATUS_TIMED_PARKED = 0x2a1,
    STATUS_BLOCKED = 0x401,
} ThreadStatus;

// One acquisition of an object's lock.
typedef struct LockRecord {
    Ref object;
    uint32_t nested : 1; // The thread held the lock already.
    uint32_t frame : 31; // The frame that took it, as an index into the Java stack; 0 for C code.
} LockRecord;

// What PushLocalFrame saves.
typedef struct LocalFrame {
    Ref *outer_floor;
    const Slot *fp; // The frame of the native method that pushed it, or NULL if there is none.
} LocalFrame;

typedef enum MonitorRole : uint32_t { MONITOR_NONE, MONITOR_ENTERING, MONITOR_WAITING } MonitorRole;

struct Thread {
    const void *jni_functions; // First, so that the address of a Thread is its JNIEnv.

    // The newest frame and the instruction it is at. Handlers store them before they leave the engine.
    Slot *fp;
    const Instruction *pc;
    void (*slow_path)(Thread *thread); // The one that the instruction has asked for.
    Slot *stack;
    Slot *stack_limit;           // No frame starts above this. There is room beyond it for the largest.
    _Atomic bool poll_requested; // Set by whoever stops the world, under the thread-flag scheme.
    Ref exception;               // The pending exception. A function that fails leaves one here.

    LockRecord *locks_top; // The first free record. The lowest record is a sentinel that holds null.
    LockRecord *locks_limit;
    LockRecord *locks;
    Allocator allocator;

    _Atomic ThreadState state;
    _Atomic uint32_t is_held; // Not 0 while another thread wants this one stopped, whatever the rest do.
    int64_t polled_at;        // When it took a poll for the stop in progress, or 0.
    Ref *handles_top;
    Ref *handles_floor; // The start of the newest JNI frame.
    Ref *handles;
    Ref *handles_limit;
    VECTOR(Handle) deleted_handles; // Gaps that DeleteLocalRef left. A binary heap, with the highest first.
    VECTOR(LocalFrame) local_frames;
    char *c_stack_limit;

    Ref object;  // What Thread.currentThread() returns.
    Ref carrier; // The platform thread, which is the same object unless a virtual thread is mounted.
    Ref scoped_value_cache;
    VECTOR(Ref) pinned; // Arrays whose address native code holds.

    uint32_t spins_to_skip;           // So many times it will sleep at once, because spinning has not paid.
    uint32_t spin_penalty;            // What the last failure made it skip.
    _Atomic uint32_t wakeup;          // The futex that it sleeps on; any thread may write it.
    _Atomic bool permit;              // LockSupport's permit; any thread may write it.
    Ref monitor;                      // The object whose lock or notification it waits for.
    _Atomic MonitorRole monitor_role; // With `next_waiter`, guarded by the lock of the monitor's queue.
    Thread *next_waiter;
    _Atomic ThreadStatus status;
    uint64_t blocked_count;
    uint64_t waited_count;

    uint32_t hash_generator;
    uint32_t monitor_hash_generator; // Apart, so that contention does not change the hashes a program sees.
    Allocator withheld;              // Under -XX:StressGC the real allocator; the other stays empty.
    _Atomic uint64_t granted_bytes;  // Heap memory handed to it, less what it gave back unused.
    VECTOR(uint64_t) barrier_log;    // What its write barrier has logged.
    bool may_use_last_reserve;       // It is building an OutOfMemoryError.
    struct Loading *loading;         // The classes whose supertypes it is loading.

    pthread_t os_thread;
    clockid_t cpu_clock;
    int32_t os_id;
    bool daemon;
    bool is_virtual; // It stands for a virtual thread, and so is left out of lists and counts.
    bool is_service; // It belongs to the VM or the class library, and mostly sleeps.
    size_t stack_bytes;
    Thread *next;
    Thread *previous;
};

ALWAYS_INLINE Ref deref(Handle handle) {
    return handle == NULL ? 0 : *handle;
}

// A handle that lasts until the enclosing HANDLE_SCOPE ends, or the enclosing native method returns.
ALWAYS_INLINE Handle handle_new(Thread *thread, Ref ref) {
    if (ref == 0) return NULL;
    if (unlikely(thread->handles_top == thread->handles_limit))
        fatal("a thread holds too many local references; free them with DeleteLocalRef or PopLocalFrame");
    *thread->handles_top = ref;
    return thread->handles_top++;
}

// A builtin's argument as a handle. The frame is a root already.
ALWAYS_INLINE Handle handle_of_slot(Slot *slot) {
    return slot->as_ref == 0 ? NULL : &slot->as_ref;
}

typedef struct HandleScope {
    Thread *thread;
    Ref *top;
} HandleScope;

ALWAYS_INLINE void handle_scope_end(const HandleScope *scope) {
    scope->thread->handles_top = scope->top;
}

// Frees, at the end of the block, the handles made from here on.
#define HANDLE_SCOPE(thread)                           \
    __attribute__((cleanup(handle_scope_end), unused)) \
    const HandleScope handle_scope = {(thread), (thread)->handles_top}

ALWAYS_INLINE Slot slot_of_int(int32_t value) {
    return (Slot){.bits = (uint32_t)value};
}

ALWAYS_INLINE Slot slot_of_long(int64_t value) {
    return (Slot){.as_long = value};
}

ALWAYS_INLINE Slot slot_of_float(float value) {
    return slot_of_int((Slot){.as_float = value}.as_int);
}

ALWAYS_INLINE Slot slot_of_double(double value) {
    return (Slot){.as_double = value};
}

ALWAYS_INLINE Slot slot_of_ref(Ref value) {
    return (Slot){.bits = value};
}

#define NO_RESULT ((Slot){0})

// Reads and writes a value of a primitive type, as it is laid out in a field or an array.
Slot slot_load(BasicType type, const void *place);
void slot_store(BasicType type, void *place, Slot value);
// The bytes that a field of the type takes.
uint32_t type_bytes(BasicType type);

// The lives of Java threads: the link between a Thread and its java.lang.Thread.
#pragma once

#include "core/runtime/library.h"

// The JNI function table that every thread's JNIEnv points to. Set before the first thread is made.
extern const void *jni_function_table INTERNAL;

// Makes the calling OS thread known to the VM, in Java and as yet with no java.lang.Thread. NULL on failure.
Thread *thread_attach(bool daemon);
// Gives an attached thread its java.lang.Thread. `name` may be NULL. It may collect and throw.
void thread_create_object(Thread *thread, Handle group, const char *name);
// Ends the calling thread as Java sees it, reporting any pending exception, and takes it out of the VM.
void thread_detach(Thread *thread);

// Thread.start. It may collect and throw.
void thread_start(Thread *self, Handle object);
// Starts a daemon thread in the system group that runs a function of the VM.
void thread_start_service(Thread *self, const char *name, void (*body)(Thread *thread));

// NULL if the thread has not started or has ended. It may end at any moment, unless the world lock is held.
Thread *thread_of_object(Ref object);
// From JDK 21 a thread's status, priority and the like are in an object of their own, which is null until
// the constructor has run.
Ref thread_holder(Ref object);
// Whether Java code may be told of the thread: it has its object, and has not ended.
bool thread_is_alive(const Thread *thread);
// Whether lists of all threads have it: it is alive, and not virtual.
bool thread_is_listed(const Thread *thread);
// Appends the name of its Thread.currentThread(), or nothing if that has none yet.
void thread_print_name(Text *out, const Thread *thread);
// Gives the calling OS thread the name that debuggers and profilers show.
void thread_set_os_name(Ref name);
// Clears the interrupt, and throws InterruptedException.
void thread_throw_interrupted(Thread *thread, const char *message);
// Waits until the caller is the only thread that is not a daemon.
void threads_await_others(Thread *self);

// Of platform threads.
typedef struct ThreadCounts {
    _Atomic uint64_t started;
    _Atomic uint32_t live;
    _Atomic uint32_t peak;
    _Atomic uint32_t not_daemons;
} ThreadCounts;

extern ThreadCounts thread_counts INTERNAL;
extern Handle system_thread_group INTERNAL;

// The threads that the VM knows, and their stacks.
//
// A Thread is never freed, only used again, so a late wake-up for one that has ended is harmless.
#pragma once

#include "core/model/thread.h"

// The list of threads. It changes only under the world lock, which also must be held to read it.
extern Thread *all_threads INTERNAL;
// The last in the list. Programs expect threads in the order of their starts, which is by `previous` from
// here.
Thread *thread_oldest(void);

// Whoever holds the world lock may stop the world, so waiting for it may let a collection run.
// `self` is NULL for a thread that is not attached.
void world_lock(Thread *self);
void world_unlock(void);

// Makes a thread, in native code, and enters it in the list. Returns NULL if there is no memory for its
// stacks. `stack_bytes` is as for -Xss, and 0 asks for the default.
Thread *thread_create(Thread *self, size_t stack_bytes);
// Makes `thread` stand for the calling OS thread.
void thread_bind(Thread *thread);
// Takes a thread out of the list. It is the calling thread, in Java, or else one that never ran.
void thread_destroy(Thread *self, Thread *thread);
// NULL if the calling OS thread is not attached.
Thread *thread_current(void);

// The size of C stack to give an OS thread that will run with this -Xss.
size_t thread_c_stack_bytes(size_t stack_bytes);

// Putting threads to sleep and waking them. Every function that sleeps may collect.
#pragma once

#include "core/model/thread.h"

// Sleeps until `thread_wake`, the deadline, or no reason at all; callers loop on their own condition.
// A wake-up that comes first is not lost.
void thread_await_wake(Thread *thread, int64_t deadline);
void thread_wake(Thread *thread);

// Thread.sleep. Returns false if it was interrupted.
bool thread_sleep(Thread *thread, int64_t deadline);
// LockSupport.park and unpark. An interrupt is an unpark, after the class library has set its flag.
void thread_park(Thread *thread, int64_t deadline);
void thread_unpark(Thread *thread);

// Clocks, futexes, helper threads and the size of the machine.
#pragma once

#include <pthread.h>
#include <time.h>

#include "core/base/util.h"

#define NANOS_PER_MICRO INT64_C(1000)
#define NANOS_PER_MILLI INT64_C(1000000)
#define NANOS_PER_SECOND INT64_C(1000000000)
#define NO_DEADLINE INT64_MAX

int64_t clock_nanos(clockid_t clock);
// The monotonic clock, on which all deadlines are set.
int64_t clock_now(void);
// The time `count` units from now. It is never NO_DEADLINE: however long a timed wait is, it shows as timed.
int64_t clock_deadline(int64_t count, int64_t unit_nanos);
// Nanoseconds since the VM's library was loaded.
int64_t clock_uptime(void);

// Sleeps while `*word` is `expected`, at most until the deadline. It may also return for no reason.
void futex_wait(_Atomic uint32_t *word, uint32_t expected, int64_t deadline);
void futex_wake_all(_Atomic uint32_t *word);

// Starts a thread of the VM's own, which Java code cannot see and which never ends.
pthread_t os_spawn(const char *name, void *(*run)(void *argument), void *argument);

// Both respect the limits of the process's control group; the first respects its affinity mask too.
uint32_t os_usable_cpus(void);
size_t os_usable_memory(void);
size_t os_peak_rss(void);

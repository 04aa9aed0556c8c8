#include "core/base/os.h"

#include <limits.h>
#include <linux/futex.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "core/base/control_group.h"
#include "core/base/log.h"

static int64_t start_time;

__attribute__((constructor)) static void note_start_time(void) {
    start_time = clock_now();
}

int64_t clock_nanos(clockid_t clock) {
    struct timespec now = {0};
    if (clock_gettime(clock, &now) != 0) return -1;
    return now.tv_sec * NANOS_PER_SECOND + now.tv_nsec;
}

int64_t clock_now(void) {
    return clock_nanos(CLOCK_MONOTONIC);
}

int64_t clock_deadline(int64_t count, int64_t unit_nanos) {
    int64_t deadline = 0;
    bool overflows = __builtin_mul_overflow(count, unit_nanos, &deadline) ||
                     __builtin_add_overflow(deadline, clock_now(), &deadline);
    return overflows || deadline == NO_DEADLINE ? NO_DEADLINE - 1 : deadline;
}

int64_t clock_uptime(void) {
    return clock_now() - start_time;
}

void futex_wait(_Atomic uint32_t *word, uint32_t expected, int64_t deadline) {
    struct timespec until = {deadline / NANOS_PER_SECOND, deadline % NANOS_PER_SECOND};
    syscall(SYS_futex, word, FUTEX_WAIT_BITSET_PRIVATE, expected, deadline == NO_DEADLINE ? NULL : &until,
            NULL, FUTEX_BITSET_MATCH_ANY);
}

void futex_wake_all(_Atomic uint32_t *word) {
    syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, INT_MAX, NULL, NULL, 0);
}

// Copies out the rest of the first line that starts with `prefix`, or else "".
static void read_line(const char *path, const char *prefix, char *rest, size_t size) {
    rest[0] = '\0';
    FILE *file = fopen(path, "re");
    if (file == NULL) return;
    char line[PATH_MAX];
    while (fgets(line, sizeof line, file) != NULL) {
        if (strncmp(line, prefix, strlen(prefix)) != 0) continue;
        line[strcspn(line, "\n")] = '\0';
        snprintf(rest, size, "%s", line + strlen(prefix));
        break;
    }
    fclose(file);
}

uint32_t os_usable_cpus(void) {
    static _Atomic uint32_t count; // Kept, since pinning narrows a thread's own mask later.
    if (count == 0) {
        cpu_set_t set;
        long cpus =
            sched_getaffinity(0, sizeof set, &set) == 0 ? CPU_COUNT(&set) : sysconf(_SC_NPROCESSORS_ONLN);
        double quota = control_group_cpus("");
        count = (uint32_t)(MIN(quota, (double)cpus) + 0.9999);
    }
    return count;
}

size_t os_usable_memory(void) {
    double limit = control_group_memory_bytes("");
    double installed = (double)sysconf(_SC_PHYS_PAGES) * getpagesize();
    return (size_t)MIN(limit, installed);
}

size_t os_peak_rss(void) {
    // Not getrusage, whose figure carries over from the process that started this one.
    char line[64];
    read_line("/proc/self/status", "VmHWM:", line, sizeof line);
    return strtoull(line, NULL, 10) * KB;
}

pthread_t os_spawn(const char *name, void *(*run)(void *argument), void *argument) {
    pthread_t thread;
    int error = pthread_create(&thread, NULL, run, argument);
    if (error != 0) refuse("cannot start the thread '%s': %s", name, strerror(error));
    pthread_setname_np(thread, name);
    pthread_detach(thread);
    return thread;
}

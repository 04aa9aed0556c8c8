#include "experiments/lab/base/counters.h"

#include <errno.h>
#include <linux/perf_event.h>
#include <math.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <unistd.h>

static const struct {
    const char *name;
    uint32_t type;
    uint64_t config;
} events[] = {
    {"cycles", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES},
    {"instructions", PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS},
    {"branches", PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_INSTRUCTIONS},
    {"branch-misses", PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_MISSES},
    {"cache-references", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_REFERENCES},
    {"cache-misses", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES},
    {"task-clock", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_TASK_CLOCK},
    {"page-faults", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS},
};

_Static_assert(G_N_ELEMENTS(events) == MOST_COUNTERS, "a spec may ask for every event");

Words *counters_known(void) {
    Words *names = words_new();
    for (size_t i = 0; i < G_N_ELEMENTS(events); i++) words_add(names, events[i].name);
    return names;
}

static int open_event(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(events); i++) {
        if (!g_str_equal(name, events[i].name)) continue;
        struct perf_event_attr event = {
            .size = sizeof event,
            .type = events[i].type,
            .config = events[i].config,
            .read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
            .disabled = 1,
            .inherit = 1,
            .enable_on_exec = 1,
            .exclude_kernel = 1,
            .exclude_hv = 1,
        };
        return (int)syscall(SYS_perf_event_open, &event, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
    }
    g_assert_not_reached();
}

const char *counter_obstacle(const char *name) {
    int descriptor = open_event(name);
    if (descriptor >= 0) {
        close(descriptor);
        return NULL;
    }
    if (errno == EACCES || errno == EPERM)
        return "not permitted; kernel.perf_event_paranoid must be 2 or less";
    return errno == ENOENT || errno == EOPNOTSUPP ? "this machine has no such counter" : g_strerror(errno);
}

Counters counters_open_for_children(const Words *names) {
    Counters counters;
    for (size_t i = 0; i < MOST_COUNTERS; i++) {
        counters.descriptors[i] = names && i < names->len ? open_event(words_at(names, i)) : -1;
    }
    return counters;
}

void counters_read(const Counters *counters, double counts[MOST_COUNTERS]) {
    for (size_t i = 0; i < MOST_COUNTERS; i++) {
        struct {
            uint64_t count, enabled_ns, running_ns;
        } state;
        int descriptor = counters->descriptors[i];
        bool is_whole = descriptor >= 0 && read(descriptor, &state, sizeof state) == sizeof state &&
                        state.running_ns > 0 && (double)state.running_ns >= 0.999 * (double)state.enabled_ns;
        counts[i] = is_whole ? (double)state.count : NAN;
    }
}

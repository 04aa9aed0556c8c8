// Lists the submission's scheme beside three of the VM's. Around the two that have a flag in each thread it
// counts the flags that each safepoint raises, leaving out daemon threads, whose number depends on the JDK.

#include <stdio.h>

#include "threads/safepoint.h"

extern const PollingScheme selective_polling, thread_flag_polling, global_flag_polling, guard_page_polling;

enum { MOST_FLAGS = 1000 };

static PollingScheme counted_selective;
static PollingScheme counted_thread_flag;
static size_t safepoints_by_flags[MOST_FLAGS + 1];
static size_t safepoints;

static void set_armed_and_count(Thread *threads, bool armed) {
    (polling_scheme == &counted_selective ? &selective_polling : &thread_flag_polling)
        ->set_armed(threads, armed);
    size_t flags = 0;
    for (const Thread *thread = threads; thread != NULL; thread = thread->next)
        flags += thread->poll_requested && !thread->daemon;
    if (!armed) return;
    safepoints_by_flags[MIN(flags, MOST_FLAGS)]++;
    safepoints++;
}

__attribute__((constructor)) static void wrap(void) {
    counted_selective = selective_polling;
    counted_thread_flag = thread_flag_polling;
    counted_selective.set_armed = counted_thread_flag.set_armed = set_armed_and_count;
}

__attribute__((destructor)) static void report(void) {
    size_t median = 0;
    for (size_t seen = safepoints_by_flags[0]; 2 * seen < safepoints;) seen += safepoints_by_flags[++median];
    if (safepoints > 0) fprintf(stderr, "flags raised in the median safepoint: %zu\n", median);
}

const PollingScheme *const polling_schemes[] = {&counted_selective, &counted_thread_flag,
                                                &global_flag_polling, &guard_page_polling, NULL};

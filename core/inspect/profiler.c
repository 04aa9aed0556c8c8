#include "core/inspect/profiler.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#include "core/base/options.h"
#include "core/base/os.h"
#include "core/inspect/call_tree.h"
#include "core/runtime/backtrace.h"
#include "core/runtime/output.h"
#include "core/runtime/selection.h"
#include "threads/safepoint.h"
#include "threads/thread_list.h"

enum { DEFAULT_INTERVAL_MICROS = 1000, MICROS_PER_SECOND = 1000000, DEEPEST = 1024 };
// The interrupted thread may hold a lock that the profiler's thread needs.
#define LONGEST_HOLD (20 * NANOS_PER_MILLI)

static FILE *file;
static clockid_t sampler_clock;
static _Atomic bool program_has_begun;
// The id of the thread that is being sampled, or 0; and its record, once that has been found.
static _Atomic uint32_t interrupted;
static Thread *_Atomic target;

// These are guarded by the world lock.
static CallTree tree;
static bool has_forgotten_boot;
static int64_t charged; // The CPU time that has been accounted for.

static int64_t cpu_time(void) {
    return clock_nanos(CLOCK_PROCESS_CPUTIME_ID) - clock_nanos(sampler_clock);
}

static bool may_go_on(uint32_t id) {
    const Thread *thread = target;
    return interrupted != id || safepoint_requested != 0 || (thread != NULL && thread->is_held != 0);
}

// Pauses are measured, and not sampled.
static void on_tick(int number) {
    (void)number;
    int interrupted_errno = errno;
    uint32_t id = (uint32_t)gettid();
    if (safepoint_requested == 0 && atomic_compare_exchange_strong(&interrupted, &(uint32_t){0}, id)) {
        futex_wake_all(&interrupted);
        for (int64_t deadline = clock_now() + LONGEST_HOLD; !may_go_on(id) && clock_now() < deadline;)
            nanosleep(&(struct timespec){0, NANOS_PER_MICRO}, NULL);
    }
    errno = interrupted_errno;
}

static void add_stack(const Thread *thread, int64_t nanos) {
    static CallName names[DEEPEST + 1];
    size_t count = 0;
    for (FrameCursor frame = thread != NULL ? frames_of(thread) : (FrameCursor){0};
         count < DEEPEST && frames_next(&frame);) {
        if (!method_is_hidden(frame.method))
            names[count++] = (CallName){frame.method->holder->name, frame.method->name};
    }
    if (count == DEEPEST) names[count++] = (CallName){NULL, SYMBOL("[deeper than 1024]")};
    if (count == 0) names[count++] = (CallName){NULL, SYMBOL("[outside Java]")};
    call_tree_add(&tree, names, count, nanos);
}

static void forget_boot(void) {
    if (has_forgotten_boot || !program_has_begun) return;
    has_forgotten_boot = true;
    call_tree_free(&tree);
    charged = cpu_time();
}

// A sample stands for all the time since the last.
static void sample(uint32_t id) {
    Thread *thread = all_threads;
    while (thread != NULL && (uint32_t)thread->os_id != id) thread = thread->next;
    int64_t now = MAX(cpu_time(), charged);
    target = thread;
    if (thread != NULL) world_stop_one(NULL, thread, "Profile");
    add_stack(thread, now - charged);
    charged = now;
    target = NULL;
    interrupted = 0;
    if (thread != NULL) world_resume();
}

static void *keep_sampling(void *unused) {
    (void)unused;
    for (;;) {
        while (interrupted == 0) futex_wait(&interrupted, 0, NO_DEADLINE);
        world_lock(NULL);
        sample(interrupted);
        forget_boot();
        world_unlock();
    }
    return NULL;
}

static void set_timer(size_t micros) {
    struct timeval interval = {(time_t)(micros / MICROS_PER_SECOND),
                               (suseconds_t)(micros % MICROS_PER_SECOND)};
    if (setitimer(ITIMER_PROF, &(struct itimerval){interval, interval}, NULL) != 0)
        refuse("cannot set the profiler's timer: %s", strerror(errno));
}

void profiler_start(void) {

    file = output_open(options.profile_file, "profile");
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t sampler = os_spawn("Profiler", keep_sampling, NULL);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_getcpuclockid(sampler, &sampler_clock);
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_RESTART | SA_ONSTACK}, NULL);
    set_timer(options.profile_interval != 0 ? options.profile_interval : DEFAULT_INTERVAL_MICROS);
}

void profiler_note_program(void) {
    program_has_begun = true;
}

void profiler_note_pause(bool is_over) {
    static int64_t start;
    if (!is_over) forget_boot();
    int64_t now = cpu_time();
    if (is_over) {
        call_tree_add(&tree, &(CallName){NULL, SYMBOL("[collector]")}, 1, now - start);
        charged += now - start;
    }
    start = now;
}

void profiler_finish(void) {
    set_timer(0);
    forget_boot();
    if (tree.root.nanos == 0) warn("the program ended before the profiler took a sample");
    const char *suffix = strrchr(options.profile_file, '.');
    if (suffix != NULL && strcmp(suffix, ".svg") == 0) {
        call_tree_write_flame_graph(&tree, file, selection_summary());
    } else {
        call_tree_write_folded(&tree, file);
    }
    output_close(file, options.profile_file, "profile");
}

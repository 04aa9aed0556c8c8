#include "core/jdk/crash.h"

#include <execinfo.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "core/jdk/boot.h"
#include "core/runtime/backtrace.h"
#include "core/runtime/selection.h"
#include "core/runtime/stats.h"
#include "threads/safepoint.h"
#include "threads/thread_list.h"

enum { MOST_FRAMES = 64 };

static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};

// The engines keep the newest frame in registers, so the stack is as it was at the last slow path or call
// out of Java. A line is written as soon as it is known, in case the walk faults too.
static void print_java_stack(const Thread *thread) {
    fputs("Java stack, as last recorded:\n", stderr);
    FrameCursor frame = frames_of(thread);
    for (int count = 0; count < MOST_FRAMES && frames_next(&frame); count++) {
        SCOPED_TEXT(line);
        trace_print_frame(&line, frame.method, frame_bci(&frame));
        fputs(text_string(&line), stderr);
    }
}

// Much of this is not safe in a signal handler, but the process is lost already.
static void report(int signal, const void *address) {
    fprintf(stderr, "cupper: crashed with SIG%s", sigabbrev_np(signal));
    if (signal != SIGABRT) fprintf(stderr, " at address %p", address);
    fprintf(stderr, "\nCupper %s (%s) on JDK %u in %s\nC stack:\n", CUPPER_VERSION, selection_summary(),
            jdk_release, host_jdk);
    void *frames[MOST_FRAMES];
    backtrace_symbols_fd(frames, backtrace(frames, MOST_FRAMES), STDERR_FILENO);
    if (thread_current() != NULL) print_java_stack(thread_current());
}

static void on_fault(int number, siginfo_t *info, void *context) {
    if ((number == SIGSEGV || number == SIGBUS) && cpu_resume_after_fault(context)) return;
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++) {
        if (fatal_signals[i] != SIGSEGV) signal(fatal_signals[i], SIG_DFL);
    }
    // Other threads may still take the guard page's fault, so SIGSEGV keeps this handler.
    static atomic_flag reporting = ATOMIC_FLAG_INIT;
    if (!atomic_flag_test_and_set(&reporting)) report(number, info->si_addr);
    abort();
}

void faults_start(void) {
    struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_NODEFER};
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++) sigaction(fatal_signals[i], &action, NULL);
}

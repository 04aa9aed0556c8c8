#include "core/jdk/signals.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

#include "core/base/options.h"
#include "core/base/os.h"
#include "core/jdk/entry.h"
#include "core/jdk/thread_dump.h"
#include "core/runtime/java_thread.h"

// How the class library names handlers, apart from SIG_DFL and SIG_IGN, which stand for themselves.
#define JAVA_HANDLER ((void *)2)
#define REFUSED ((void *)-1)

static _Atomic uint32_t pending[NSIG];
static _Atomic uint32_t arrivals;

static void on_signal(int number) {
    int interrupted_errno = errno;
    pending[number]++;
    arrivals++;
    futex_wake_all(&arrivals);
    errno = interrupted_errno;
}

static void on_ignored_signal(int number) {
    (void)number;
}

static void *install(int number, void *handler) {
    struct sigaction before;
    if (sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, &before) != 0)
        return REFUSED;
    return before.sa_handler == on_signal ? JAVA_HANDLER : (void *)before.sa_handler;
}

static void deliver(Thread *thread, int number) {
    if (number == SIGQUIT) return thread_dump_print(thread);
    call_static(thread, "jdk/internal/misc/Signal", "dispatch", "(I)V", number);
    if (thread->exception != 0) warn("the Java handler of SIG%s could not be started", sigabbrev_np(number));
    thread->exception = 0;
}

static void dispatch_signals(Thread *thread) {
    for (;;) {
        uint32_t seen = arrivals;
        for (int number = 1; number < NSIG; number++) {
            for (; pending[number] > 0; pending[number]--) deliver(thread, number);
        }
        thread_leave_java(thread, THREAD_BLOCKED);
        futex_wait(&arrivals, seen, NO_DEADLINE);
        thread_enter_java(thread);
    }
}

void signals_start(Thread *thread) {
    // A write then fails with an error. Unlike SIG_IGN, a handler is not passed on to child processes.
    install(SIGPIPE, on_ignored_signal);
    install(SIGXFSZ, on_ignored_signal);
    if (!options.reduce_signals) install(SIGQUIT, on_signal);
    thread_start_service(thread, "Signal Dispatcher", dispatch_signals);
}

static bool is_shutdown_signal(int number) {
    return number == SIGHUP || number == SIGINT || number == SIGTERM;
}

static bool is_ignored(int number) {
    struct sigaction now;
    return sigaction(number, NULL, &now) == 0 && now.sa_handler == SIG_IGN;
}

EXPORTED(void *JVM_RegisterSignal(jint number, void *handler)) {
    if (number == SIGSEGV || number == SIGBUS || number == SIGILL || number == SIGFPE || number == SIGQUIT)
        return REFUSED;
    if (is_shutdown_signal(number) && options.reduce_signals) return REFUSED;
    // So that `nohup` works.
    if (is_shutdown_signal(number) && is_ignored(number)) return (void *)SIG_IGN;
    return install(number, handler == JAVA_HANDLER ? (void *)on_signal : handler);
}

EXPORTED(jboolean JVM_RaiseSignal(jint number)) {
    if (is_shutdown_signal(number) && (options.reduce_signals || is_ignored(number))) return false;
    return raise(number) == 0;
}

EXPORTED(jint JVM_FindSignal(const char *name)) {
    for (int number = 1; number < NSIG; number++) {
        if (sigabbrev_np(number) != NULL && strcmp(sigabbrev_np(number), name) == 0) return number;
    }
    return strcmp(name, "IO") == 0 ? SIGIO : -1;
}

#include "experiments/lab/base/supervisor.h"

#include "experiments/lab/base/error.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STOP_GRACE_MS = 2000 };

// What the supervisor and the command's process tell the lab, through shared memory.
typedef struct {
    ProcessEnd end;
    int start_errno;
} Message;

// A JVM takes options from these, and they would change a run without showing in its command.
static const char *const hidden_options[] = {"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"};

static double now_ms(void) {
    return (double)g_get_monotonic_time() / 1e3;
}

static double to_ms(struct timeval time) {
    return (double)time.tv_sec * 1e3 + (double)time.tv_usec / 1e3;
}

static _Noreturn void become_command(const ProcessRequest *request, const int streams[SPOOL_COUNT],
                                     Message *message) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (int stream = 0; stream < 3; stream++) dup2(streams[stream], stream);
    for (size_t i = 0; i < G_N_ELEMENTS(hidden_options); i++) unsetenv(hidden_options[i]);
    unsetenv("CUPPER_JOURNAL");
    if (request->journal_directory) setenv("CUPPER_JOURNAL", request->journal_directory, true);
    bool is_pinned = !request->cpus || sched_setaffinity(0, sizeof *request->cpus, request->cpus) == 0;
    if (is_pinned && (!request->directory || chdir(request->directory) == 0)) {
        execv(request->command[0], (char *const *)request->command);
    }
    message->start_errno = errno;
    _exit(EXIT_FAILURE);
}

// The parent of a process, or 0 if it has gone. The name in /proc/PID/stat may hold any character, so
// the fields are counted from its closing parenthesis: ") STATE PARENT".
static pid_t parent_of(pid_t process) {
    g_autofree char *path = g_strdup_printf("/proc/%d/stat", process);
    g_autofree char *fields = NULL;
    if (!g_file_get_contents(path, &fields, NULL, NULL)) return 0;
    const char *name_end = strrchr(fields, ')');
    return name_end ? (pid_t)strtol(name_end + strlen(") S "), NULL, 10) : 0;
}

static size_t kill_children(void) {
    size_t killed = 0;
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    for (const char *name; processes && (name = g_dir_read_name(processes));) {
        pid_t process = (pid_t)strtol(name, NULL, 10);
        if (process > 0 && parent_of(process) == getpid()) killed += kill(process, SIGKILL) == 0;
    }
    return killed;
}

// Each child that dies hands its own children to the supervisor, so this works down the whole tree.
static void kill_descendants(void) {
    for (pid_t reaped; (reaped = waitpid(-1, NULL, WNOHANG)) >= 0;) {
        if (reaped > 0) continue;
        if (kill_children() == 0) return;
        wait(NULL);
    }
}

// Does not reap the command, so that its number cannot pass to another process before its group is killed.
static bool has_ended(pid_t command) {
    siginfo_t state = {0};
    return waitid(P_PID, (id_t)command, &state, WEXITED | WNOHANG | WNOWAIT) != 0 || state.si_pid != 0;
}

typedef enum { COMMAND_ENDED, TIME_RAN_OUT, TOLD_TO_STOP } Wakening;

// What the supervisor attends to while the command runs.
typedef struct {
    int signals;
    MarkPipes pipes;
    Counters counters;
    int snapshots;
} Watch;

static bool is_told_to_stop(const Watch *watch) {
    struct signalfd_siginfo received;
    return read(watch->signals, &received, sizeof received) > 0 && received.ssi_signo == SIGTERM;
}

static Wakening await(pid_t command, const Watch *watch, double deadline_ms) {
    while (!has_ended(command)) {
        int64_t left_us = (int64_t)((deadline_ms - now_ms()) * 1e3);
        if (left_us <= 0) return TIME_RAN_OUT;
        struct timespec left = {left_us / 1000000, left_us % 1000000 * 1000};
        struct pollfd sources[] = {{.fd = watch->signals, .events = POLLIN},
                                   {.fd = watch->pipes.marks, .events = POLLIN}};
        ppoll(sources, G_N_ELEMENTS(sources), &left, NULL);
        if (is_told_to_stop(watch)) return TOLD_TO_STOP;
        marks_answer(watch->pipes, command, &watch->counters, watch->snapshots);
    }
    return COMMAND_ENDED;
}

static void reap(pid_t command, ProcessEnd *end) {
    int status = 0;
    struct rusage usage = {0};
    kill(-command, SIGKILL);
    kill(command, SIGKILL);
    wait4(command, &status, 0, &usage);
    end->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    end->exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    end->cpu_ms = to_ms(usage.ru_utime) + to_ms(usage.ru_stime);
    end->peak_rss_bytes = (uint64_t)usage.ru_maxrss * 1024;
}

// Slurm ends a job, as a shutdown does a session, by signalling its processes one after another. A command
// that was reached first has not crashed, so the supervisor waits to see whether its own turn comes. A JVM
// that catches a signal exits with 128 plus its number.
static bool is_stopped_with(const ProcessEnd *end, const Watch *watch) {
    int cause = end->signal ? end->signal : end->exit_status - 128;
    if (cause != SIGTERM && cause != SIGKILL && cause != SIGHUP && cause != SIGINT) return false;
    for (double deadline_ms = now_ms() + STOP_GRACE_MS; now_ms() < deadline_ms;) {
        poll(&(struct pollfd){.fd = watch->signals, .events = POLLIN}, 1, STOP_GRACE_MS);
        if (is_told_to_stop(watch)) return true;
    }
    return false;
}

static _Noreturn void supervise(const ProcessRequest *request, const int streams[SPOOL_COUNT], pid_t lab,
                                Message *message) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    sigaddset(&signals, SIGTERM);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    // In a session of its own it outlives a signal to the lab's group, and can still clean up.
    setsid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() != lab) _exit(EXIT_FAILURE);

    Watch watch = {signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC), marks_open(request->journal_directory),
                   counters_open_for_children(request->counters), streams[SNAPSHOT_SPOOL]};
    double start_ms = now_ms();
    pid_t command = watch.signals < 0 ? -1 : fork();
    if (command == 0) become_command(request, streams, message);
    if (command < 0) {
        message->start_errno = errno;
        _exit(EXIT_FAILURE);
    }
    Wakening wakening = await(command, &watch, start_ms + request->timeout_seconds * 1e3);
    message->end.wall_ms = now_ms() - start_ms;
    message->end.timed_out = wakening == TIME_RAN_OUT;
    reap(command, &message->end);
    kill_descendants();
    counters_read(&watch.counters, message->end.counts);
    marks_remove(request->journal_directory);
    if (wakening == COMMAND_ENDED && is_stopped_with(&message->end, &watch)) wakening = TOLD_TO_STOP;
    _exit(wakening == TOLD_TO_STOP ? EXIT_FAILURE : EXIT_SUCCESS);
}

bool supervisor_run(const ProcessRequest *request, const int streams[SPOOL_COUNT], ProcessEnd *end,
                    GError **error) {
    const char *program = request->command[0];
    Message *shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) return lab_fail(error, "cannot run %s: %s", program, g_strerror(errno));

    // If whoever started the lab ignores SIGCHLD, the kernel would discard every exit status.
    signal(SIGCHLD, SIG_DFL);
    pid_t lab = getpid();
    pid_t supervisor = fork();
    if (supervisor == 0) supervise(request, streams, lab, shared);
    int status = 0;
    if (supervisor < 0 || TEMP_FAILURE_RETRY(waitpid(supervisor, &status, 0)) < 0) {
        shared->start_errno = errno;
    }
    Message message = *shared;
    munmap(shared, sizeof *shared);

    if (message.start_errno) {
        return lab_fail(error, "cannot run %s: %s", program, g_strerror(message.start_errno));
    }
    if (status != 0) return lab_fail(error, "the run of %s was interrupted", program);
    *end = message.end;
    return true;
}

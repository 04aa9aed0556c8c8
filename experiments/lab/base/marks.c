#include "experiments/lab/base/marks.h"

#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

// Holding both ends lets the program open either without waiting.
static int make_pipe(const char *directory, const char *name) {
    const char *path = text_format("%s/%s", directory, name);
    return mkfifo(path, 0600) == 0 ? open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC) : -1;
}

MarkPipes marks_open(const char *directory) {
    if (!directory) return (MarkPipes){-1, -1};
    marks_remove(directory);
    int replies = make_pipe(directory, "replies");
    return (MarkPipes){replies < 0 ? -1 : make_pipe(directory, "marks"), replies};
}

void marks_remove(const char *directory) {
    if (!directory) return;
    unlink(text_format("%s/marks", directory));
    unlink(text_format("%s/replies", directory));
}

static double cpu_ms_of(pid_t process) {
    clockid_t clock;
    struct timespec time;
    if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &time) != 0) return NAN;
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static double rss_bytes_of(pid_t process) {
    g_autofree char *pages = NULL;
    if (!g_file_get_contents(text_format("/proc/%d/statm", process), &pages, NULL, NULL)) return NAN;
    const char *second = strchr(pages, ' ');
    return second ? strtod(second, NULL) * (double)sysconf(_SC_PAGESIZE) : NAN;
}

// The clocks of a wrapper script say nothing about the JVM that it started.
static bool has_children(pid_t process) {
    g_autofree char *children = NULL;
    const char *path = text_format("/proc/%d/task/%d/children", process, process);
    return g_file_get_contents(path, &children, NULL, NULL) && *children;
}

void marks_answer(MarkPipes pipes, pid_t command, const Counters *counters, int spool) {
    char mark = 0;
    if (pipes.marks < 0 || read(pipes.marks, &mark, 1) != 1) return;
    Snapshot snapshot = {.cpu_ms = NAN, .rss_bytes = NAN};
    if (!has_children(command)) {
        snapshot.cpu_ms = cpu_ms_of(command);
        snapshot.rss_bytes = rss_bytes_of(command);
    }
    counters_read(counters, snapshot.counts);
    // A snapshot that is lost shows later, as a count that does not match the journal's.
    (void)!write(spool, &snapshot, sizeof snapshot);
    (void)!write(pipes.replies, &mark, 1);
}

// Runs a command to its end, times it, and leaves none of its descendants alive.
#pragma once

#include "experiments/lab/base/marks.h"

#include <sched.h>
#include <stdint.h>

typedef struct {
    const char *const *command;    // NULL-terminated; the first word is an absolute path.
    const char *directory;         // The working directory, or NULL for the lab's own.
    const char *capture_directory; // Where the streams are spooled, or NULL for the temporary folder.
    const char *input;             // The standard input, or NULL for none.
    double timeout_seconds;
    const cpu_set_t *cpus;         // Where it may run, or NULL for wherever the lab may.
    const Words *counters;         // The events to count, or NULL.
    const char *journal_directory; // Where cupper.probe.Journal reports, or NULL.
} ProcessRequest;

typedef struct {
    bool timed_out;
    int signal;      // The signal that ended the command, or 0.
    int exit_status; // Meaningful only if no signal did.
    double wall_ms;
    double cpu_ms;
    uint64_t peak_rss_bytes;
    double counts[MOST_COUNTERS]; // For the request's counters, in their order.
} ProcessEnd;

typedef struct {
    ProcessEnd end;
    GBytes *out;
    GBytes *err;
    GBytes *snapshots; // A Snapshot for each mark.
} Process;

// Fails only if the lab could not start or watch the command; how the command fared is in the result.
Process *process_run(const ProcessRequest *request, GError **error);

// The path of a program on the PATH. The complaint names the Debian package that has it.
const char *process_find_tool(const char *name, const char *package, GError **error);

// For a tool that is expected to work: anything but a prompt exit status of 0 is an error.
Process *process_run_tool(const char *const *command, const char *input, GError **error);

bool process_succeeded(const Process *process);

// How a command that did not succeed ended, with the first thing it said on its error stream.
const char *process_describe_failure(const Process *process);

void process_free(Process *process);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Process, process_free)

// Measures a running program from outside at the edges of its iterations, so in one way for every VM.
//
// At each edge cupper.probe.Journal writes a byte to the named pipe `marks` and waits for one on `replies`.
// In between, the supervisor takes a snapshot.
#pragma once

#include "experiments/lab/base/counters.h"

#include <sys/types.h>

// Running totals, but for the RSS. Each is NAN if it could not be read.
typedef struct {
    double cpu_ms;
    double rss_bytes;
    double counts[MOST_COUNTERS];
} Snapshot;

typedef struct {
    int marks; // To poll; -1 if there are no pipes.
    int replies;
} MarkPipes;

// Where the file system has no named pipes, or `directory` is NULL, the program runs without snapshots.
MarkPipes marks_open(const char *directory);
void marks_remove(const char *directory);

// If the command is waiting at a mark, appends a Snapshot to the file `spool` and lets the command go on.
void marks_answer(MarkPipes pipes, pid_t command, const Counters *counters, int spool);

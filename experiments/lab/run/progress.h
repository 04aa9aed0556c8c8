// Shows on the standard error stream how far a sweep has come: a bar on a terminal, else a line a run.
#pragma once

#include "experiments/lab/model/measurement.h"

#include <stddef.h>

typedef struct {
    size_t total;
    size_t done;
    size_t resumed; // Those of `done` that were on record at the start.
    int64_t started_us;
} Progress;

Progress progress_start(size_t total, size_t resumed);
void progress_before_run(const Progress *progress, const char *run);
void progress_after_run(Progress *progress, const char *run, const Measurement *measurement);

// Takes the bar off the terminal.
void progress_clear(void);

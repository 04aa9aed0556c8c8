// -XX:StatsFile. docs/stats-file.md describes the format.
#pragma once

#include "core/model/thread.h"

#define CUPPER_VERSION "0.1.0"

// Makes sure now that the file can be written, so that a long run is not lost at its end.
void stats_start(const char *jdk_home);
// The marks of cupper.probe.Iteration. They may collect.
void stats_begin_iteration(Thread *thread);
void stats_end_iteration(Thread *thread);
// The caller holds the world lock.
void stats_write(const Thread *thread);

// Decides how a run went, from what it left behind.
#pragma once

#include "experiments/lab/base/process.h"
#include "experiments/lab/model/configuration.h"
#include "experiments/lab/model/measurement.h"
#include "experiments/lab/spec/workload.h"

#include <jansson.h>

// Everything here is borrowed.
typedef struct {
    const Process *process;
    const json_t *stats; // NULL if the run left no stats file that parses.
    const Configuration *configuration;
    uint64_t heap_bytes;
    const Workload *workload;
    GBytes *hotspot_output; // For CHECK_HOTSPOT.
    GBytes *renaissance_csv;
    GBytes *journal;
    const Words *counters;
} Evidence;

// A run is ok only if it exited with 0, its output is valid and, on Cupper, its stats file bears out
// every label. The caller clears the measurement.
Measurement verdict_reach(const Evidence *evidence, uint32_t invocation);

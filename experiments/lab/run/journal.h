// Reads what cupper.probe.Journal wrote: the lines "iteration START END" and, after each, "request START
// END", in nanoseconds.
#pragma once

#include "experiments/lab/base/process.h"
#include "experiments/lab/model/measurement.h"

// Adds each iteration's time and latencies, and what the supervisor measured at its edges. These replace
// the stats file's figures of the same name, so that all VMs are measured alike.
void journal_read(GBytes *journal, GBytes *snapshots, const Words *counters, Measurement *measurement);

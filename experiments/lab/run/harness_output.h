// Reads what the harnesses of DaCapo and Renaissance report.
#pragma once

#include "experiments/lab/base/process.h"
#include "experiments/lab/model/measurement.h"

// Says so if DaCapo found an iteration's output wrong, else NULL.
const char *dacapo_failure(const Process *process);

// Why the run does not count, or NULL. DaCapo can exit with 0 after a failure, and pass after a failed
// warm-up.
const char *dacapo_fault(const Process *process, uint32_t iterations);

// Adds the tail latencies of the last iteration, and the iterations' times if the callback gave none.
void dacapo_read(const Process *process, Measurement *measurement);

const char *renaissance_fault(GBytes *csv, uint32_t iterations);
void renaissance_read(GBytes *csv, Measurement *measurement);

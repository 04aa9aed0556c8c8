// Makes a workload ready to run: fingerprints its files and, if HotSpot is its oracle, asks HotSpot.
#pragma once

#include "experiments/lab/model/plan.h"
#include "experiments/lab/run/bench.h"

// Adds the digests of the workload's files to the plan's facts.
Subject *subject_prepare(const Bench *bench, const Workload *workload, Plan *plan, GError **error);
void subject_free(Subject *subject);

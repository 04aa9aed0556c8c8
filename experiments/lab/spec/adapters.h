// Workloads from a DaCapo or Renaissance jar that the user supplies.
#pragma once

#include "experiments/lab/spec/suite.h"

// Where DaCapo unpacks its data and Renaissance writes its times, in the folder of the run.
#define DACAPO_SCRATCH "dacapo"
#define RENAISSANCE_CSV "renaissance.csv"

// Each fills in how to run `benchmark` from the jar, which is the only entry of the class path so far.
void adapter_describe_dacapo(Document *spec, const Node *jar, const char *benchmark,
                             const char *suite_directory, SuiteSettings settings, Workload *workload);
void adapter_describe_renaissance(const char *benchmark, SuiteSettings settings, Workload *workload);

// The built-in suite, as the workloads.yaml beside its jar describes it.
#pragma once

#include "experiments/lab/spec/workload.h"

typedef struct {
    const char *size;
    uint32_t iterations;
    uint32_t threads; // 0 leaves the choice to the workload.
} SuiteSettings;

// Reads the settings in a mapping of the spec, over those in `defaults` or, if that is NULL, the suite's own.
SuiteSettings suite_read_settings(Document *spec, const Node *mapping, const SuiteSettings *defaults);

// Fills in how to run the suite's workload that the node `name` of the spec names.
void suite_describe(Document *spec, const Node *name, const char *suite_directory, SuiteSettings settings,
                    Workload *workload);

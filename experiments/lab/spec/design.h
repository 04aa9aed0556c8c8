// The configurations that a spec's design calls for.
#pragma once

#include "experiments/lab/model/configuration.h"
#include "experiments/lab/spec/spec.h"

// By heap, and for each heap Cupper's before the baselines. One that is excluded on every workload is
// left out. The list is the caller's and owns its Configurations.
GPtrArray *design_configurations(const Spec *spec);

bool design_excludes(const Spec *spec, const Configuration *configuration, const Workload *workload);

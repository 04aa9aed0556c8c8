// Finds a workload's minimum heap under one collector, with the VM's defaults on the other axes.
//
// Each probe is a run on record like any other. So a search that was made before replays from results.db
// without starting a VM, one that was killed resumes, and a rebuilt VM or workload is searched afresh.
#pragma once

#include "experiments/lab/model/plan.h"
#include "experiments/lab/run/bench.h"

bool minimum_heap_find(const Bench *bench, const Subject *subject, const char *gc, MinimumHeap *heap,
                       GError **error);

// Whether a search has been made for this very VM and workload. It tells the user of one that is stale.
bool minimum_heap_is_known(const Bench *bench, const Subject *subject, const char *gc);

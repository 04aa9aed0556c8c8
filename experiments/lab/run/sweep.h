// Turns a spec into a plan.
#pragma once

#include "experiments/lab/model/plan.h"
#include "experiments/lab/run/bench.h"

// A sweep borrows its spec, modules and folder, and owns the rest.
typedef struct {
    Bench bench;
    Plan *plan;
    Vm *baselines;
    Words *counters;
    GPtrArray *subjects; // Of Subject, one for each workload.
} Sweep;

// Identifies the VMs and the workloads, and asks HotSpot for expected outputs. The plan has no points yet.
Sweep *sweep_open(const Spec *spec, const Modules *modules, const char *cupper, const Folder *folder,
                  GError **error);

// Gives the plan the configurations, points and invocations that the spec has now. This may take long, since
// it searches for minimum heaps.
bool sweep_lay_out(Sweep *sweep, GError **error);

// The collectors that have a minimum heap worth knowing, the reference first. The list is the caller's.
Words *sweep_collectors(const Sweep *sweep);

Job sweep_job(const Sweep *sweep, const Point *point);

void sweep_free(Sweep *sweep);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sweep, sweep_free)

// Turns a spec into a plan, and makes those of the plan's runs that the folder does not hold yet.
#pragma once

#include "experiments/lab/run/folder.h"
#include "experiments/lab/spec/spec.h"

// A sweep borrows its spec, modules and folder.
typedef struct Sweep Sweep;

// This may take long: it asks HotSpot for expected outputs and searches for minimum heaps.
Sweep *sweep_prepare(const Spec *spec, const Modules *modules, const char *cupper, const Folder *folder,
                     GError **error);

// Fails only if the lab cannot go on. Runs that fail are on record, for the report to show.
bool sweep_run(const Sweep *sweep, GError **error);

void sweep_free(Sweep *sweep);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sweep, sweep_free)

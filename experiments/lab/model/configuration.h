// One way to run a workload: a VM, a level on each axis, and a heap.
#pragma once

#include "experiments/lab/base/text.h"

// The `vm` of every configuration that is not a baseline.
#define CUPPER_VM_NAME "cupper"

typedef struct {
    const char *vm;
    const char *label; // Tells it from the others of its sweep that have the same heap.
    const char *heap;  // "256m", "1.5x" or "default".
    // One for each axis of the sweep, starting with the module axes in their order. A baseline has none.
    Words *levels;
    bool is_reference; // The others with its heap are measured against it.
} Configuration;

// Starts with no levels.
Configuration *configuration_new(const char *vm, const char *label, const char *heap);
bool configuration_is_baseline(const Configuration *configuration);
void configuration_free(Configuration *configuration);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Configuration, configuration_free)

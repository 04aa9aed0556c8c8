// One way to run a workload: a VM, a level on each axis, and a heap.
#pragma once

#include "experiments/lab/base/text.h"

#include <stdint.h>

enum { MOST_AXES = 32 };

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

// Whether two run on the same VM with the same levels, whatever their heaps. Bit n of `free_axes` lets them
// differ on axis n.
bool configuration_agrees(const Configuration *one, const Configuration *other, uint64_t free_axes);

// Names the levels of the axes that vary. `prefixes` has what precedes each level, or NULL to leave it out.
const char *configuration_label(const Words *levels, const char *const *prefixes);

void configuration_free(Configuration *configuration);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Configuration, configuration_free)

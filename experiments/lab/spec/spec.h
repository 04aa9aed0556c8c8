// A sweep as its YAML file describes it, checked in full and with every default filled in.
// A spec owns everything that it points to.
#pragma once

#include "experiments/lab/model/measurement.h"
#include "experiments/lab/model/modules.h"
#include "experiments/lab/spec/workload.h"

typedef struct {
    const char *name;
    const char *option; // What precedes a value on the command line.
    Words *values;
    const char *centre; // The VM's default if that is among the values, else the first.
} Axis;

typedef struct {
    const char *label;
    uint64_t bytes;  // For a size, else 0.
    double multiple; // For a multiple of the minimum heap, else 0. With neither, the VM chooses.
} Heap;

typedef struct {
    const char *name;
    const char *java; // NULL for the host JDK's own.
    Words *options;
} Baseline;

typedef enum { DESIGN_PRODUCT, DESIGN_ONE_AT_A_TIME } Design;

typedef struct {
    const char *name;
    const char *source;
    const char *directory;
    const char *amendment; // How the command line has changed it since it was read, or NULL.
    GPtrArray *workloads;  // Of Workload.
    GPtrArray *axes;       // Of Axis: all the module axes in their order, then any VM options.
    GPtrArray *heaps;      // Of Heap; never empty.
    GPtrArray *baselines;  // Of Baseline.
    // Of hash tables from "workload", "heap", "vm" or the name of an axis to the Words that match.
    GPtrArray *exclusions;
    Words *options; // For Cupper alone.
    Design design;
    const char *minimum_heap_gc;
    uint32_t invocations;
    uint32_t seed;
    double timeout_seconds;
    Span span;
    uint32_t cpus;   // 0 for those of one NUMA node.
    Words *counters; // NULL if the spec leaves the choice to the lab.
} Spec;

// `suite_directory` is read only if the spec names a workload of the suite.
Spec *spec_read(const char *path, const Modules *modules, const char *suite_directory, GError **error);

void spec_amend(Spec *spec, const char *change);

// Cuts the sweep down to a short version: small sizes, two invocations, the first and last heaps, and one
// axis at a time.
void spec_shorten(Spec *spec);

const Heap *spec_heap(const Spec *spec, const char *label);

void spec_free(Spec *spec);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Spec, spec_free)

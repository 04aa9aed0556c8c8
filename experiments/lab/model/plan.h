// What a sweep sets out to measure, and on what. The store keeps the latest plan of its folder, so a
// report needs neither the spec nor the VM. A plan owns its lists.
#pragma once

#include "experiments/lab/model/configuration.h"
#include "experiments/lab/model/measurement.h"

#include <stdint.h>

// One workload under one configuration.
typedef struct {
    // A digest of all that can change the result. Measurements are filed under it, so they are reused
    // by any later plan that has the same point, and by no other.
    const char *identity;
    size_t workload;      // An index into the plan's list.
    size_t configuration; // Likewise.
    uint64_t heap_bytes;  // 0 if the VM chooses.
} Point;

// One line of provenance.
typedef struct {
    const char *section;
    const char *name;
    const char *value;
} Fact;

typedef struct {
    const char *workload;
    const char *gc;
    uint64_t bytes;
    bool is_exact; // False if a smaller heap timed out, and so may have been enough.
} MinimumHeap;

typedef struct {
    const char *name;
    const char *spec_source;
    uint32_t seed;
    uint32_t invocations;
    Span span; // What the analysis covers.
    Words *axes;
    Words *workloads;
    GPtrArray *configurations; // Of Configuration.
    GArray *points;            // Of Point, with those of one workload together.
    GArray *facts;             // Of Fact.
    GArray *minimum_heaps;     // Of MinimumHeap.
    Words *files;              // The path and then the digest of each file of the user's own programs.
} Plan;

Plan *plan_new(void);
void plan_add_fact(Plan *plan, const char *section, const char *name, const char *value);

// The value of a fact, or NULL.
const char *plan_fact(const Plan *plan, const char *section, const char *name);

// NULL if the plan has none.
const MinimumHeap *plan_minimum_heap(const Plan *plan, const char *workload, const char *gc);

// A short name for one run, by which `replay` finds it.
const char *plan_run_name(const Point *point, uint32_t invocation);

const Configuration *plan_configuration(const Plan *plan, size_t index);

// The configuration that is `like` but for having this heap, or the number of configurations if there is
// none.
size_t plan_find_configuration(const Plan *plan, const Configuration *like, const char *heap);

const Point *plan_point(const Plan *plan, size_t index);
size_t plan_run_count(const Plan *plan);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

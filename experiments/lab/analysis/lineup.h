// The configurations that one figure sets side by side, apart from their heaps.
#pragma once

#include "experiments/lab/model/modules.h"
#include "experiments/lab/model/results.h"

// Sets of axes have bit n for axis n.
#define AXIS_BIT(axis) (UINT64_C(1) << (axis))
#define OPTION_AXES (~(AXIS_BIT(MODULE_AXIS_COUNT) - 1))

typedef struct {
    GPtrArray *members; // Of Configuration, borrowed from the plan.
    Words *labels;
} Lineup;

// Those that differ from `centre` only on the free axes, and perhaps the baselines.
Lineup *lineup_around(const Plan *plan, const Configuration *centre, uint64_t free_axes, bool with_baselines);

// The member's cell at a heap, or NULL if the plan has no such configuration.
const Cell *lineup_cell(const Lineup *lineup, const Results *results, size_t member, const char *heap,
                        size_t workload);

void lineup_free(Lineup *lineup);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lineup, lineup_free)

// Names a configuration by those of `axes` that vary in the plan.
const char *lineup_label(const Plan *plan, const Configuration *configuration, uint64_t axes);

// "dispatch switch, translation fold": the levels of the other axes that vary, or "".
const char *lineup_held_levels(const Plan *plan, const Configuration *centre, uint64_t free_axes);

// The plan's heaps in their order. The list is the caller's.
Words *lineup_heaps(const Plan *plan);

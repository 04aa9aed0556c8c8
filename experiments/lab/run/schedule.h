// The order in which a plan's runs are made.
#pragma once

#include "experiments/lab/model/plan.h"

typedef struct {
    size_t point;
    uint32_t invocation;
} Slot;

// Round n holds invocation n of every point, so a slow spell of the machine falls on all configurations
// alike. In a round the workloads come in shuffled order, each with its own points together and shuffled,
// so the runs to be compared are close in time. The order depends on the plan's seed alone.
// Returns Slots, for the caller to free.
GArray *schedule_rounds(const Plan *plan);

// The figures of a report. Both show time relative to the comparison's reference, as points with 95%
// intervals: bars from zero would hide the few percent that most comparisons are about.
#pragma once

#include "experiments/lab/analysis/comparison.h"
#include "experiments/lab/report/gnuplot.h"

// Whether figures_by_workload has a colour and a shape for each entry.
bool figures_can_tell_apart(const Comparison *comparison);

// A group of points for each workload, and one for the geomean.
Figure *figures_by_workload(const Comparison *comparison);

// A row for each entry, from the lowest geomean down, with the single workloads as faint marks.
Figure *figures_ranking(const Comparison *comparison);

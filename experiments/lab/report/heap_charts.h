// The charts against heap size: lower-bound overhead, and the time of the mutator and of the collector.
#pragma once

#include "experiments/lab/analysis/analysis.h"

// Adds Charts, and a Finding for each overhead.
void heap_charts_add(const Analysis *analysis, GPtrArray *charts, GArray *findings);

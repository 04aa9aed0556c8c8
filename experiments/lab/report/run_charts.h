// The charts of what happens inside runs: pauses, utilisation, phases, latency, safepoints and warm-up.
#pragma once

#include "experiments/lab/analysis/analysis.h"

// Adds Charts. Those about collectors are made at the tightest heap at which no run failed, and at the last.
void run_charts_add(const Analysis *analysis, GPtrArray *charts);

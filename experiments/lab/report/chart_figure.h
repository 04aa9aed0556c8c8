// Draws a chart: its key, and below that its panels in rows of three.
#pragma once

#include "experiments/lab/report/chart.h"
#include "experiments/lab/report/gnuplot.h"

// The chart has at least one panel, and at most MARKER_COUNT series.
Figure *chart_figure(const Chart *chart);

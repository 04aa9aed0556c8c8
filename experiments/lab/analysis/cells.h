// Estimates from the runs of one cell. Each function takes NULL for a cell that the spec excludes.
#pragma once

#include "experiments/lab/analysis/bootstrap.h"
#include "experiments/lab/model/results.h"

// The mean with Student's 95% interval, cut off at 0. Unlike a ratio, it can be taken of values that are 0.
Estimate cell_mean(const Cell *cell, Quantity quantity);

// Why the cell cannot enter a ratio, or NULL if it can.
const char *cell_ratio_gap(const Cell *cell, Quantity quantity);

// NULL if the cell cannot enter a ratio. With one seed a cell resamples the same runs for every quantity, so
// a ratio has the same interval wherever it is shown, and two quantities of one run stay paired.
Sample *cell_sample(const Cell *cell, Quantity quantity, uint32_t seed);

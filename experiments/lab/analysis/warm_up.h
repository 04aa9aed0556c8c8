// Tells whether iteration times had settled by the last iteration.
#pragma once

#include "experiments/lab/model/results.h"

// Where the last stretch of constant mean and variance starts, from 0. The changepoints are found by PELT
// with a penalty of 15 ln n, so a series of fewer than about ten iterations seldom has any.
size_t warm_up_last_changepoint(const double *times, size_t count);

// The iterations that every run of the cell has.
size_t warm_up_iterations(const Cell *cell);

// True if the mean series has a changepoint in its last quarter, or if the last iteration differs from the
// one before by more than 2% with 95% confidence.
bool warm_up_drifts(const Cell *cell);

// Reads a folder's results.db. Every report is made from what this returns, also the one at the end of a
// sweep, so fresh and reloaded data cannot give different numbers.
#pragma once

#include "experiments/lab/model/results.h"

Results *results_store_load(const char *directory, GError **error);

// Reads a folder's results.db. Every report is made from what this returns, also the one at the end of a
// sweep, so fresh and reloaded data cannot give different numbers.
#pragma once

#include "experiments/lab/model/results.h"
#include "experiments/lab/store/database.h"

// The readings are most of the work.
typedef enum { METRICS_ONLY, WITH_READINGS } Depth;

Results *results_store_read(Database *database, Depth depth, GError **error);
Results *results_store_load(const char *directory, Depth depth, GError **error);

// runs.csv, with a row for each invocation, and iterations.csv, with one for each marked iteration.
// A field is empty where nothing was measured.
#pragma once

#include "experiments/lab/model/results.h"

bool runs_csv_write(const Results *results, const char *directory, GError **error);

// runs.csv: a row for each invocation. A field is empty where nothing was measured.
#pragma once

#include "experiments/lab/model/results.h"

void runs_csv_write(const Results *results, GString *out);

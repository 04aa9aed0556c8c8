// Makes every output of a folder from its results.
#pragma once

#include "experiments/lab/model/results.h"

// Writes runs.csv, report.html and report-figures/, and prints the tables and findings. Each file is
// replaced in one step, so a reader never sees half of one.
bool report_publish(const Results *results, const char *directory, GError **error);

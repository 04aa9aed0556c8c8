// Makes every output of a folder from its results.
#pragma once

#include "experiments/lab/model/results.h"
#include "experiments/lab/report/table.h"

// Writes runs.csv, iterations.csv, report.html and report-figures/. Each file is replaced in one step, so a
// reader never sees half of one. The tables and findings for a terminal go to `summary`, unless it is NULL.
bool report_publish(const Results *results, const char *directory, GString *summary, GError **error);

// Prints a table on the standard output, and frees it.
void report_print_table(Table *table);

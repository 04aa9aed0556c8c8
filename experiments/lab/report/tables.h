// The tables of a report. Each is the caller's to free.
#pragma once

#include "experiments/lab/analysis/comparison.h"
#include "experiments/lab/report/table.h"

Table *tables_relative_time(const Comparison *comparison);
Table *tables_absolute_time(const Comparison *comparison);

// The mean of a metric, in units of `unit`.
Table *tables_metric(const Comparison *comparison, const char *title, Metric metric, double unit);

// A row for each outcome of each point that failed, up to `most_rows`.
Table *tables_failures(const Results *results, size_t most_rows);

Table *tables_minimum_heaps(const Plan *plan);
Table *tables_provenance(const Plan *plan);

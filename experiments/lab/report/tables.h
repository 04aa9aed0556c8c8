// The tables of a report. Each is the caller's to free.
#pragma once

#include "experiments/lab/analysis/comparison.h"
#include "experiments/lab/report/table.h"

Table *tables_relative_time(const Comparison *comparison);

// The mean of a quantity, in units of `unit`.
Table *tables_means(const Comparison *comparison, const char *title, Quantity quantity, double unit);
const char *tables_absolute_time_title(const Plan *plan);

// The same as plain numbers, a row for each. tables_mean_data gives NULL if nothing has the quantity.
Table *tables_ratio_data(const Comparison *comparison);
Table *tables_mean_data(const Comparison *comparison, Quantity quantity);

// Adds the four cells that end a row of data: the value, its bounds, and the reason if there is none.
void tables_add_data(Table *table, Estimate estimate, const char *gap);

// What stands in place of a value.
TableCell tables_gap(const char *gap, bool has_failed);

// A row for each outcome of each point that failed, up to `most_rows`.
Table *tables_failures(const Results *results, size_t most_rows);

Table *tables_minimum_heaps(const Plan *plan);
Table *tables_provenance(const Plan *plan);

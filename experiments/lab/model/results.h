// A plan with the measurements made for it so far: all that analysis and reports work from.
// Results own their plan and their cells.
#pragma once

#include "experiments/lab/model/measurement.h"
#include "experiments/lab/model/plan.h"

// One configuration on one workload.
typedef struct {
    const Point *point;   // NULL if the spec excludes it.
    GArray *measurements; // Of Measurement, by invocation.
    // The command and the end of the error stream of its first failed run; NULL if none failed.
    const char *failed_command;
    const char *failed_stderr;
} Cell;

typedef struct {
    Plan *plan;
    Cell *cells;
    size_t left_out; // Timed runs in the same file that belong to other plans.
    Words *machines; // The kinds of machine that the runs were made on.
} Results;

// Takes the plan, and starts with no measurements.
Results *results_new(Plan *plan);
Cell *results_cell(const Results *results, size_t configuration, size_t workload);

Cell *results_cell_at(const Results *results, size_t point);

size_t results_run_count(const Results *results);
size_t results_outcome_count(const Results *results, Outcome outcome);

// The names of the single numbers that any run has among its readings for the span. The list is the caller's.
Words *results_reading_names(const Results *results, Span span);

bool results_have_failures(const Results *results);

// Whether every planned run has been made and is ok.
bool results_are_clean(const Results *results);

void results_free(Results *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Results, results_free)

const Measurement *cell_measurement(const Cell *cell, size_t index);
size_t cell_outcome_count(const Cell *cell, Outcome outcome);

// The first run that failed, or NULL.
const Measurement *cell_failure(const Cell *cell);

// Why the cell has no value ("excluded", "not run" or an outcome), or NULL if it has one. One failed run
// is enough, because the runs that survive are not a fair sample.
const char *cell_gap(const Cell *cell);

// The quantity in each run, or no values at all if the cell is a gap or any run lacks it.
GArray *cell_values(const Cell *cell, Quantity quantity);

#define NOT_MEASURED "not measured"

// As cell_gap, but also NOT_MEASURED if some run lacks the quantity.
const char *cell_gap_for(const Cell *cell, Quantity quantity);

#include "experiments/lab/model/results.h"

#include <math.h>

static size_t cell_count(const Plan *plan) {
    return (size_t)plan->configurations->len * plan->workloads->len;
}

Results *results_new(Plan *plan) {
    Results *results = g_malloc(sizeof *results);
    *results = (Results){
        .plan = plan, .cells = g_malloc0_n(cell_count(plan), sizeof(Cell)), .machines = words_new()};
    for (size_t i = 0; i < cell_count(plan); i++) {
        results->cells[i].measurements = g_array_new(false, false, sizeof(Measurement));
    }
    for (size_t i = 0; i < plan->points->len; i++) {
        const Point *point = plan_point(plan, i);
        results_cell(results, point->configuration, point->workload)->point = point;
    }
    return results;
}

Cell *results_cell(const Results *results, size_t configuration, size_t workload) {
    return &results->cells[configuration * results->plan->workloads->len + workload];
}

size_t results_run_count(const Results *results) {
    size_t count = 0;
    for (size_t i = 0; i < cell_count(results->plan); i++) count += results->cells[i].measurements->len;
    return count;
}

size_t results_outcome_count(const Results *results, Outcome outcome) {
    size_t count = 0;
    for (size_t i = 0; i < cell_count(results->plan); i++) {
        count += cell_outcome_count(&results->cells[i], outcome);
    }
    return count;
}

bool results_are_clean(const Results *results) {
    return results_outcome_count(results, OUTCOME_OK) == plan_run_count(results->plan);
}

void results_free(Results *results) {
    for (size_t i = 0; i < cell_count(results->plan); i++) g_array_unref(results->cells[i].measurements);
    g_free(results->cells);
    words_free(results->machines);
    plan_free(results->plan);
    g_free(results);
}

const Measurement *cell_measurement(const Cell *cell, size_t index) {
    return &g_array_index(cell->measurements, Measurement, index);
}

size_t cell_outcome_count(const Cell *cell, Outcome outcome) {
    size_t count = 0;
    for (size_t i = 0; i < cell->measurements->len; i++) {
        count += cell_measurement(cell, i)->outcome == outcome;
    }
    return count;
}

const Measurement *cell_failure(const Cell *cell) {
    for (size_t i = 0; i < cell->measurements->len; i++) {
        if (cell_measurement(cell, i)->outcome != OUTCOME_OK) return cell_measurement(cell, i);
    }
    return NULL;
}

const char *cell_gap(const Cell *cell) {
    if (!cell->point) return "excluded";
    if (cell->measurements->len == 0) return "not run";
    const Measurement *failure = cell_failure(cell);
    return failure ? outcome_word(failure->outcome) : NULL;
}

GArray *cell_values(const Cell *cell, Metric metric) {
    GArray *values = g_array_new(false, false, sizeof(double));
    if (cell_gap(cell)) return values;
    for (size_t i = 0; i < cell->measurements->len; i++) {
        double value = cell_measurement(cell, i)->values[metric];
        if (isnan(value)) return g_array_set_size(values, 0);
        g_array_append_val(values, value);
    }
    return values;
}

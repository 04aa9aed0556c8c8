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
        g_array_set_clear_func(results->cells[i].measurements, (GDestroyNotify)measurement_clear);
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

Cell *results_cell_at(const Results *results, size_t point) {
    const Point *place = plan_point(results->plan, point);
    return results_cell(results, place->configuration, place->workload);
}

Words *results_reading_names(const Results *results, Span span) {
    Words *names = words_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < cell_count(results->plan); i++) {
        for (size_t run = 0; run < results->cells[i].measurements->len; run++) {
            const Readings *readings = cell_measurement(&results->cells[i], run)->readings[span];
            for (size_t r = 0; r < readings_count(readings); r++) {
                const char *name = readings_at(readings, r)->name;
                if (g_hash_table_add(seen, (char *)name) && !g_str_has_prefix(name, CURVE_PREFIX))
                    words_add(names, name);
            }
        }
    }
    return names;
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

bool results_have_failures(const Results *results) {
    return results_outcome_count(results, OUTCOME_OK) < results_run_count(results);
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

GArray *cell_values(const Cell *cell, Quantity quantity) {
    GArray *values = g_array_new(false, false, sizeof(double));
    if (cell_gap(cell)) return values;
    for (size_t i = 0; i < cell->measurements->len; i++) {
        double value = measurement_value(cell_measurement(cell, i), quantity);
        if (isnan(value)) return g_array_set_size(values, 0);
        g_array_append_val(values, value);
    }
    return values;
}

const char *cell_gap_for(const Cell *cell, Quantity quantity) {
    g_autoptr(GArray) values = cell_values(cell, quantity);
    if (values->len > 0) return NULL;
    return cell_gap(cell) ? cell_gap(cell) : NOT_MEASURED;
}

#include "experiments/lab/report/runs_csv.h"

#include "experiments/lab/base/escape.h"

#include <math.h>

static void add_text(GString *out, const char *text) {
    escape_csv(out, text);
    g_string_append_c(out, ',');
}

static void add_number(GString *out, double value) {
    if (!isnan(value)) g_string_append_printf(out, "%.*f", value == trunc(value) ? 0 : 3, value);
    g_string_append_c(out, ',');
}

static void add_header(GString *out, const Plan *plan) {
    add_text(out, "workload");
    for (size_t axis = 0; axis < plan->axes->len; axis++) add_text(out, words_at(plan->axes, axis));
    g_string_append(out, "heap,invocation,outcome,");
    for (size_t metric = 0; metric < METRIC_COUNT; metric++) add_text(out, metrics[metric].column);
    g_string_append(out, "heap_bytes,vm,detail\n");
}

static void add_row(GString *out, const Plan *plan, const Point *point, const Measurement *run) {
    const Configuration *configuration = plan_configuration(plan, point->configuration);
    add_text(out, words_at(plan->workloads, point->workload));
    for (size_t axis = 0; axis < plan->axes->len; axis++) {
        add_text(out, configuration_is_baseline(configuration) ? "" : words_at(configuration->levels, axis));
    }
    add_text(out, configuration->heap);
    add_number(out, run->invocation);
    add_text(out, outcome_word(run->outcome));
    for (size_t metric = 0; metric < METRIC_COUNT; metric++) add_number(out, run->values[metric]);
    add_number(out, point->heap_bytes ? (double)point->heap_bytes : NAN);
    add_text(out, configuration->vm);
    escape_csv(out, run->detail);
    g_string_append_c(out, '\n');
}

void runs_csv_write(const Results *results, GString *out) {
    const Plan *plan = results->plan;
    add_header(out, plan);
    for (size_t i = 0; i < plan->points->len; i++) {
        const Point *point = plan_point(plan, i);
        const Cell *cell = results_cell(results, point->configuration, point->workload);
        for (size_t run = 0; run < cell->measurements->len; run++) {
            add_row(out, plan, point, cell_measurement(cell, run));
        }
    }
}

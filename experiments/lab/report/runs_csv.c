#include "experiments/lab/report/runs_csv.h"

#include "experiments/lab/base/escape.h"
#include "experiments/lab/base/files.h"

#include <math.h>
#include <stdio.h>

static void add_text(GString *out, const char *text) {
    escape_csv(out, text);
    g_string_append_c(out, ',');
}

static void add_number(GString *out, double value) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE] = "";
    if (!isnan(value)) snprintf(digits, sizeof digits, "%.*f", value == trunc(value) ? 0 : 3, value);
    g_string_append(out, digits);
    g_string_append_c(out, ',');
}

static void add_words(GString *out, const Words *words) {
    for (size_t i = 0; i < words->len; i++) add_text(out, words_at(words, i));
}

static void add_label_headings(GString *out, const Plan *plan) {
    add_text(out, "workload");
    add_words(out, plan->axes);
    g_string_append(out, "heap,invocation,");
}

static void add_labels(GString *out, const Plan *plan, const Point *point, const Measurement *run) {
    const Configuration *configuration = plan_configuration(plan, point->configuration);
    add_text(out, words_at(plan->workloads, point->workload));
    for (size_t axis = 0; axis < plan->axes->len; axis++) {
        add_text(out, configuration_is_baseline(configuration) ? "" : words_at(configuration->levels, axis));
    }
    add_text(out, configuration->heap);
    add_number(out, run->invocation);
}

static void add_readings(GString *out, const Words *names, const Readings *readings, size_t index) {
    for (size_t i = 0; i < names->len; i++)
        add_number(out, readings_get(readings, words_at(names, i), index));
}

static void add_run(GString *out, const Plan *plan, const Point *point, const Measurement *run,
                    const Words *names) {
    add_labels(out, plan, point, run);
    add_text(out, outcome_word(run->outcome));
    for (size_t metric = 0; metric < METRIC_COUNT; metric++) add_number(out, run->values[metric]);
    add_number(out, point->heap_bytes ? (double)point->heap_bytes : NAN);
    add_text(out, plan_configuration(plan, point->configuration)->vm);
    add_text(out, run->detail);
    add_readings(out, names, run->readings[SPAN_PROCESS], 0);
    add_text(out, run->host);
    g_string_append_printf(out, "%s\n", plan_run_name(point, run->invocation));
}

static void add_iterations(GString *out, const Plan *plan, const Point *point, const Measurement *run,
                           const Words *names) {
    for (size_t i = 0, count = measurement_iteration_count(run); i < count; i++) {
        add_labels(out, plan, point, run);
        add_number(out, (double)i + 1);
        add_text(out, plan_configuration(plan, point->configuration)->vm);
        add_readings(out, names, run->readings[SPAN_EACH_ITERATION], i);
        g_string_append_printf(out, "%s\n", plan_run_name(point, run->invocation));
    }
}

static bool write_file(const Results *results, Span span, const char *path, GError **error) {
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(Words) names = results_reading_names(results, span);
    bool is_of_runs = span == SPAN_PROCESS;
    add_label_headings(out, results->plan);
    if (is_of_runs) add_text(out, "outcome");
    for (size_t metric = 0; is_of_runs && metric < METRIC_COUNT; metric++)
        add_text(out, metrics[metric].column);
    g_string_append(out, is_of_runs ? "heap_bytes,vm,detail," : "iteration,vm,");
    add_words(out, names);
    g_string_append(out, is_of_runs ? "host,run\n" : "run\n");
    for (size_t i = 0; i < results->plan->points->len; i++) {
        const Cell *cell = results_cell_at(results, i);
        for (size_t run = 0; run < cell->measurements->len; run++) {
            (is_of_runs ? add_run : add_iterations)(out, results->plan, cell->point,
                                                    cell_measurement(cell, run), names);
        }
    }
    return files_write(path, out, error);
}

bool runs_csv_write(const Results *results, const char *directory, GError **error) {
    return write_file(results, SPAN_PROCESS, files_join(directory, "runs.csv"), error) &&
           write_file(results, SPAN_EACH_ITERATION, files_join(directory, "iterations.csv"), error);
}

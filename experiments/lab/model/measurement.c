#include "experiments/lab/model/measurement.h"

#include <math.h>
#include <string.h>

static const char *const outcome_words[OUTCOME_COUNT] = {
    [OUTCOME_OK] = "ok",
    [OUTCOME_OOM] = "oom",
    [OUTCOME_TIMEOUT] = "timeout",
    [OUTCOME_CRASH] = "crash",
    [OUTCOME_WRONG_OUTPUT] = "wrong-output",
    [OUTCOME_UNSUPPORTED] = "unsupported",
};

const MetricInfo metrics[METRIC_COUNT] = {
    [METRIC_WALL_MS] = {"wall_ms", {NULL}},
    [METRIC_CPU_MS] = {"cpu_ms", {NULL}},
    [METRIC_PEAK_RSS_BYTES] = {"peak_rss_bytes", {NULL}},
    [METRIC_GC_PAUSE_MS] = {"gc_pause_ms", {"gc", "pause_ms"}},
    [METRIC_GC_COLLECTIONS] = {"gc_collections", {"gc", "collections"}},
    [METRIC_ALLOCATED_BYTES] = {"allocated_bytes", {"heap", "allocated_bytes"}},
    [METRIC_SAFEPOINTS] = {"safepoints", {"safepoints", "count"}},
    [METRIC_TIME_TO_SAFEPOINT_P99_US] = {"time_to_safepoint_p99_us",
                                         {"safepoints", "time_to_safepoint_us", "p99"}},
};

const char *outcome_word(Outcome outcome) {
    return outcome_words[outcome];
}

bool outcome_parse(const char *word, Outcome *outcome) {
    for (int candidate = 0; candidate < OUTCOME_COUNT; candidate++) {
        if (strcmp(word, outcome_words[candidate]) != 0) continue;
        *outcome = (Outcome)candidate;
        return true;
    }
    return false;
}

const char *const span_words[SPAN_COUNT] = {[SPAN_PROCESS] = "process",
                                            [SPAN_LAST_ITERATION] = "last-iteration",
                                            [SPAN_EACH_ITERATION] = "iterations"};

Quantity quantity_of(Span span, const char *name) {
    return (Quantity){.span = span, .name = g_intern_string(name)};
}

Quantity quantity_less(Quantity quantity, const char *less) {
    quantity.less = g_intern_string(less);
    return quantity;
}

size_t measurement_iteration_count(const Measurement *measurement) {
    return readings_length(measurement->readings[SPAN_EACH_ITERATION], "wall_ms");
}

static double value_named(const Measurement *measurement, Quantity quantity, const char *name) {
    for (size_t i = 0; quantity.span == SPAN_PROCESS && i < METRIC_COUNT; i++) {
        if (strcmp(name, metrics[i].column) == 0) return measurement->values[i];
    }
    double value = readings_get(measurement->readings[quantity.span], name, quantity.index);
    if (quantity.span != SPAN_LAST_ITERATION || !isnan(value)) return value;
    return readings_get(measurement->readings[SPAN_EACH_ITERATION], name,
                        measurement_iteration_count(measurement) - 1);
}

double measurement_value(const Measurement *measurement, Quantity quantity) {
    double value = value_named(measurement, quantity, quantity.name);
    return quantity.less ? value - value_named(measurement, quantity, quantity.less) : value;
}

const char *measurement_counter_name(const char *event) {
    return text_take(g_strdelimit(g_strconcat(COUNTER_PREFIX, event, NULL), "-", '_'));
}

void measurement_set_latencies(Measurement *measurement, Span span, size_t iteration,
                               const Latencies *latencies) {
    Readings **readings = &measurement->readings[span];
    readings_set(readings, "latency_p50_us", iteration, latencies->simple[PERCENTILE_MEDIAN]);
    readings_set(readings, "latency_p99_us", iteration, latencies->simple[PERCENTILE_99]);
    readings_set(readings, "metered_latency_p99_us", iteration, latencies->metered[PERCENTILE_99]);
    if (span == SPAN_EACH_ITERATION) return;
    readings_set_all(readings, CURVE_LATENCY, latencies->simple, PERCENTILE_COUNT);
    readings_set_all(readings, CURVE_METERED_LATENCY, latencies->metered, PERCENTILE_COUNT);
}

char *measurement_dump_readings(const Measurement *measurement) {
    json_auto_t *spans = json_object();
    for (size_t span = 0; span < SPAN_COUNT; span++) {
        json_object_set_new(spans, span_words[span], readings_to_json(measurement->readings[span]));
    }
    return json_dumps(spans, JSON_COMPACT | JSON_REAL_PRECISION(10));
}

bool measurement_load_readings(Measurement *measurement, const char *json) {
    json_auto_t *spans = json_loads(json, 0, NULL);
    for (size_t span = 0; span < SPAN_COUNT; span++) {
        measurement->readings[span] = readings_from_json(json_object_get(spans, span_words[span]));
    }
    return json_is_object(spans);
}

void measurement_clear(Measurement *measurement) {
    for (size_t span = 0; span < SPAN_COUNT; span++)
        g_clear_pointer(&measurement->readings[span], readings_free);
}

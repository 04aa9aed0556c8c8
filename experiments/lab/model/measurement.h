// What one invocation of a VM yields.
#pragma once

#include "experiments/lab/model/curves.h"
#include "experiments/lab/model/readings.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    OUTCOME_OK,
    OUTCOME_OOM,
    OUTCOME_TIMEOUT,
    OUTCOME_CRASH,
    OUTCOME_WRONG_OUTPUT,
    OUTCOME_UNSUPPORTED,
    OUTCOME_COUNT,
} Outcome;

const char *outcome_word(Outcome outcome);
bool outcome_parse(const char *word, Outcome *outcome);

// Each metric is a column of results.db and runs.csv, so adding one raises the store's format version.
typedef enum {
    METRIC_WALL_MS,
    METRIC_CPU_MS,
    METRIC_PEAK_RSS_BYTES,
    METRIC_GC_PAUSE_MS,
    METRIC_GC_COLLECTIONS,
    METRIC_ALLOCATED_BYTES,
    METRIC_SAFEPOINTS,
    METRIC_TIME_TO_SAFEPOINT_P99_US,
    METRIC_COUNT,
} Metric;

typedef struct {
    const char *column;
    // The keys that lead to it in the stats file; none for what the lab measures from outside.
    const char *stats_path[4];
} MetricInfo;

extern const MetricInfo metrics[METRIC_COUNT];

// The part of a run that a reading covers. A sweep is analysed by one of the first two.
typedef enum { SPAN_PROCESS, SPAN_LAST_ITERATION, SPAN_EACH_ITERATION, SPAN_COUNT } Span;

extern const char *const span_words[SPAN_COUNT];

// The readings that are curves, on the grids of curves.h, and the prefixes of those that come in families.
#define CURVE_PREFIX "curve_"
#define CURVE_PAUSES CURVE_PREFIX "pause_ms"
#define CURVE_MMU CURVE_PREFIX "mmu"
#define CURVE_LATENCY CURVE_PREFIX "latency_us"
#define CURVE_METERED_LATENCY CURVE_PREFIX "metered_latency_us"
#define PHASE_PREFIX "phase_"
#define COUNTER_PREFIX "counter_"

typedef struct {
    uint32_t invocation; // From 1.
    Outcome outcome;
    const char *detail; // Why the outcome is not ok, or "".
    // NAN where nothing was measured. That is everywhere in a failed run, so that no average can take
    // an early death for speed.
    double values[METRIC_COUNT];
    // All else that was measured. The last iteration has only its curves here; its numbers are with the
    // others'.
    Readings *readings[SPAN_COUNT];
    const char *host; // Set when it is loaded.
} Measurement;

// One number that runs may have: a metric or a reading, less another if `less` is not NULL.
typedef struct {
    Span span;
    const char *name; // Interned, as is `less`.
    size_t index;     // Into a curve, or the iterations.
    const char *less;
} Quantity;

Quantity quantity_of(Span span, const char *name);
Quantity quantity_less(Quantity quantity, const char *less);

// NAN if it was not measured.
double measurement_value(const Measurement *measurement, Quantity quantity);
size_t measurement_iteration_count(const Measurement *measurement);
const char *measurement_counter_name(const char *event);

typedef struct {
    double simple[PERCENTILE_COUNT];
    double metered[PERCENTILE_COUNT];
} Latencies;

// `iteration` is 0 unless the span is that of each iteration, which keeps two percentiles and no curve.
void measurement_set_latencies(Measurement *measurement, Span span, size_t iteration,
                               const Latencies *latencies);

// The readings as JSON, with an object for each span.
char *measurement_dump_readings(const Measurement *measurement);
bool measurement_load_readings(Measurement *measurement, const char *json);

void measurement_clear(Measurement *measurement);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Measurement, measurement_clear)

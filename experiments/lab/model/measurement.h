// What one invocation of a VM yields.
#pragma once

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

typedef struct {
    uint32_t invocation; // From 1.
    Outcome outcome;
    const char *detail; // Why the outcome is not ok, or "".
    // NAN where nothing was measured. That is everywhere in a failed run, so that no average can take
    // an early death for speed.
    double values[METRIC_COUNT];
} Measurement;

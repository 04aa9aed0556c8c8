#include "experiments/lab/model/measurement.h"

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

#include "experiments/lab/model/stats_file.h"

#include "experiments/lab/base/memory.h"
#include "experiments/lab/model/curves.h"

#include <math.h>

// What the whole process and each iteration report alike, besides the metrics.
static const MetricInfo span_figures[] = {
    {"gc_cpu_ms", {"gc", "cpu_ms"}},
    {"time_to_safepoint_p50_us", {"safepoints", "time_to_safepoint_us", "p50"}},
    {"time_to_safepoint_max_us", {"safepoints", "time_to_safepoint_us", "max"}},
};

const json_t *stats_file_at(const json_t *stats, const char *const *keys) {
    for (; *keys; keys++) stats = json_object_get(stats, *keys);
    return stats;
}

double stats_file_number(const json_t *stats, const char *const *keys) {
    const json_t *value = stats_file_at(stats, keys);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static void read_figures(const json_t *span, const MetricInfo *figures, size_t count, Readings **readings,
                         size_t index) {
    for (size_t i = 0; i < count; i++) {
        readings_set(readings, figures[i].column, index, stats_file_number(span, figures[i].stats_path));
    }
}

static Period period_of(const json_t *entry, const char *length_key) {
    double start = stats_file_number(entry, KEYS("start_ms"));
    return (Period){start, start + stats_file_number(entry, KEYS(length_key))};
}

// The pauses that begin within one span of the run.
typedef struct {
    Period span;
    GArray *periods;
    GArray *lengths;
    GArray *phases_ms; // Of double, one for each phase that the run has anywhere.
} Pauses;

static Words *phases_in(const json_t *list) {
    Words *phases = words_new();
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *name = NULL;
        json_t *time = NULL;
        json_object_foreach(json_object_get(json_array_get(list, i), "phases_ms"), name, time) {
            words_add_once(phases, name);
        }
    }
    return phases;
}

static void pauses_add(Pauses *pauses, const json_t *pause, const Words *phases) {
    Period period = period_of(pause, "pause_ms");
    if (isnan(period.end)) return;
    double length = stats_file_number(pause, KEYS("pause_ms"));
    g_array_append_val(pauses->periods, period);
    g_array_append_val(pauses->lengths, length);
    for (size_t i = 0; i < phases->len; i++) {
        double time = stats_file_number(pause, KEYS("phases_ms", words_at(phases, i)));
        if (!isnan(time)) g_array_index(pauses->phases_ms, double, i) += time;
    }
}

static Pauses pauses_new(Period span, const Words *phases) {
    return (Pauses){span, g_array_new(false, false, sizeof(Period)),
                    g_array_new(false, false, sizeof(double)),
                    g_array_set_size(g_array_new(false, true, sizeof(double)), phases->len)};
}

// `curves` may be NULL.
static void pauses_finish(Pauses *pauses, const Words *phases, Readings **readings, size_t index,
                          Readings **curves) {
    for (size_t i = 0; i < phases->len; i++) {
        readings_set(readings, text_format(PHASE_PREFIX "%s_ms", words_at(phases, i)), index,
                     g_array_index(pauses->phases_ms, double, i));
    }
    double percentiles[PERCENTILE_COUNT];
    curve_of_percentiles(pauses->lengths, percentiles);
    readings_set(readings, "pause_max_ms", index, percentiles[PERCENTILE_MAX]);
    if (curves) {
        readings_set_all(curves, CURVE_PAUSES, percentiles, PERCENTILE_COUNT);
        periods_sort(pauses->periods);
        for (size_t i = 0; i < WINDOW_COUNT; i++) {
            readings_set(curves, CURVE_MMU, i,
                         curve_utilisation(pauses->periods, pauses->span, curve_windows_ms[i]));
        }
    }
    g_array_unref(pauses->periods);
    g_array_unref(pauses->lengths);
    g_array_unref(pauses->phases_ms);
}

// The iteration under way at a moment, or `count` if there is none. The iterations are in order.
static size_t iteration_at(const Pauses *iterations, size_t count, double moment) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = (low + high) / 2;
        if (iterations[middle].span.end <= moment) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < count && iterations[low].span.start <= moment ? low : count;
}

static void read_pauses(const json_t *stats, Readings *readings[SPAN_COUNT]) {
    const json_t *list = stats_file_at(stats, KEYS("gc", "pauses"));
    if (!json_is_array(list)) return;
    const json_t *marked = json_object_get(stats, "iterations");
    size_t count = json_array_size(marked);
    g_autoptr(Words) phases = phases_in(list);
    Pauses process = pauses_new((Period){0, stats_file_number(stats, KEYS("wall_ms"))}, phases);
    g_autofree Pauses *iterations = memory_scoped(count, sizeof(Pauses));
    for (size_t i = 0; i < count; i++)
        iterations[i] = pauses_new(period_of(json_array_get(marked, i), "wall_ms"), phases);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *pause = json_array_get(list, i);
        pauses_add(&process, pause, phases);
        size_t iteration = iteration_at(iterations, count, period_of(pause, "pause_ms").start);
        if (iteration < count) pauses_add(&iterations[iteration], pause, phases);
    }
    pauses_finish(&process, phases, &readings[SPAN_PROCESS], 0, &readings[SPAN_PROCESS]);
    for (size_t i = 0; i < count; i++) {
        pauses_finish(&iterations[i], phases, &readings[SPAN_EACH_ITERATION], i,
                      i + 1 == count ? &readings[SPAN_LAST_ITERATION] : NULL);
    }
}

void stats_file_read(const json_t *stats, Measurement *measurement) {
    static const MetricInfo iteration_figures[] = {
        {"wall_ms", {"wall_ms"}}, {"cpu_ms", {"cpu_ms"}}, {"allocated_bytes", {"allocated_bytes"}}};
    Readings **each = &measurement->readings[SPAN_EACH_ITERATION];
    read_figures(stats, span_figures, G_N_ELEMENTS(span_figures), &measurement->readings[SPAN_PROCESS], 0);
    const json_t *iterations = json_object_get(stats, "iterations");
    for (size_t i = 0; i < json_array_size(iterations); i++) {
        const json_t *iteration = json_array_get(iterations, i);
        read_figures(iteration, iteration_figures, G_N_ELEMENTS(iteration_figures), each, i);
        read_figures(iteration, metrics, METRIC_COUNT, each, i);
        read_figures(iteration, span_figures, G_N_ELEMENTS(span_figures), each, i);
    }
    read_pauses(stats, measurement->readings);
}

#include "experiments/lab/report/run_charts.h"

#include "experiments/lab/analysis/cells.h"
#include "experiments/lab/analysis/lineup.h"
#include "experiments/lab/analysis/warm_up.h"
#include "experiments/lab/report/chart.h"
#include "experiments/lab/report/phrases.h"

#include <string.h>

enum { MOST_ITERATIONS_SHOWN = 500 };

// The configurations of one chart, all at one heap.
typedef struct {
    const Results *results;
    const Lineup *lineup;
    const char *heap;
    const char *held;
} Scene;

// A chart, and the quantity that stands at each of its places.
typedef struct {
    Chart *chart;
    GArray *quantities;
} Draft;

static Draft draft_new(const Scene *scene, ChartStyle style) {
    style.name = text_format("%s-%s", style.name, scene->heap);
    style.title =
        text_format("%s, heap %s%s%s", style.title, scene->heap, *scene->held ? ", with " : "", scene->held);
    return (Draft){chart_new(style, scene->lineup->labels), g_array_new(false, false, sizeof(Quantity))};
}

static void draft_add(Draft draft, const char *name, double position, Quantity quantity, size_t index) {
    quantity.index = index;
    chart_add_place(draft.chart, name, position);
    g_array_append_val(draft.quantities, quantity);
}

static void draft_finish(Draft draft, const Scene *scene, GPtrArray *charts) {
    const Words *workloads = scene->results->plan->workloads;
    for (size_t w = 0; w < workloads->len; w++) {
        for (size_t member = 0; member < scene->lineup->members->len; member++) {
            const Cell *cell = lineup_cell(scene->lineup, scene->results, member, scene->heap, w);
            for (size_t place = 0; place < draft.quantities->len; place++) {
                Estimate mean = cell_mean(cell, g_array_index(draft.quantities, Quantity, place));
                if (draft.chart->style.y_scale == Y_FRACTION && mean.high > 1) mean.high = 1;
                chart_add(draft.chart, datum_of(cell, mean));
            }
        }
        chart_close_panel(draft.chart, words_at(workloads, w));
    }
    g_ptr_array_add(charts, draft.chart);
    g_array_unref(draft.quantities);
}

static void add_percentiles(const Scene *scene, ChartStyle style, const char *curve, GPtrArray *charts) {
    const Plan *plan = scene->results->plan;
    style.caption = text_format(
        "%s Each point is the mean, over the runs, of that percentile in %s. A percentile is left out "
        "where some run has too few values to tell it from the maximum.",
        style.caption, phrase_span(plan));
    style.x_label = "percentile";
    style.x_scale = X_ORDERED;
    style.y_scale = Y_LOGARITHMIC;
    Draft draft = draft_new(scene, style);
    // The longer names need more room.
    static const double positions[PERCENTILE_COUNT] = {0, 1, 2, 3, 4, 5.2, 6.9, 8.6};
    for (size_t i = 0; i < PERCENTILE_COUNT; i++) {
        const char *name = i == PERCENTILE_MAX ? "max" : text_format("%g", curve_percentiles[i]);
        draft_add(draft, name, positions[i], quantity_of(plan->span, curve), i);
    }
    draft_finish(draft, scene, charts);
}

static void add_utilisation(const Scene *scene, GPtrArray *charts) {
    const Plan *plan = scene->results->plan;
    Draft draft =
        draft_new(scene, (ChartStyle){"mmu", "Minimum mutator utilisation",
                                      text_format("The least share of any window in %s that is outside "
                                                  "pauses, as the mean over the runs. Higher is better.",
                                                  phrase_span(plan)),
                                      "window (ms)", "MMU", X_LOGARITHMIC, Y_FRACTION, false});
    for (size_t i = 0; i < WINDOW_COUNT; i++) {
        draft_add(draft, text_format("%g", curve_windows_ms[i]), curve_windows_ms[i],
                  quantity_of(plan->span, CURVE_MMU), i);
    }
    draft_finish(draft, scene, charts);
}

static void add_phases(const Scene *scene, GPtrArray *charts) {
    const Plan *plan = scene->results->plan;
    Draft draft = draft_new(
        scene,
        (ChartStyle){"phases", "Collector time by phase",
                     text_format("The time of each phase, summed over the pauses in %s.", phrase_span(plan)),
                     "phase", "time (ms)", X_CATEGORIES, Y_FROM_ZERO, false});
    g_autoptr(Words) names = results_reading_names(scene->results, SPAN_PROCESS);
    for (size_t i = 0; i < names->len; i++) {
        const char *name = words_at(names, i);
        if (!g_str_has_prefix(name, PHASE_PREFIX) || !g_str_has_suffix(name + strlen(PHASE_PREFIX), "_ms"))
            continue;
        const char *phase =
            text_take(g_strndup(name + strlen(PHASE_PREFIX), strlen(name) - strlen(PHASE_PREFIX "_ms")));
        draft_add(draft, phase, draft.quantities->len, quantity_of(plan->span, name), 0);
    }
    draft_finish(draft, scene, charts);
}

static void add_collector_charts(const Scene *scene, GPtrArray *charts) {
    const char *latency = "latency (µs, log scale)";
    add_percentiles(scene,
                    (ChartStyle){.name = "pauses",
                                 .title = "Pauses",
                                 .caption = "The length of the collector's pauses.",
                                 .y_label = "pause (ms, log scale)"},
                    CURVE_PAUSES, charts);
    add_utilisation(scene, charts);
    add_phases(scene, charts);
    add_percentiles(scene,
                    (ChartStyle){.name = "latency",
                                 .title = "Request latency",
                                 .caption = "From the start of a request to its end.",
                                 .y_label = latency},
                    CURVE_LATENCY, charts);
    add_percentiles(
        scene,
        (ChartStyle){.name = "metered-latency",
                     .title = "Metered request latency",
                     .caption = "As if requests arrived at an even rate, and so queued behind any stall.",
                     .y_label = latency},
        CURVE_METERED_LATENCY, charts);
}

static void add_time_to_safepoint(const Scene *scene, GPtrArray *charts) {
    static const char *const ranks[] = {"p50", "p99", "max"};
    const Plan *plan = scene->results->plan;
    Draft draft = draft_new(
        scene,
        (ChartStyle){
            "time-to-safepoint", "Time to safepoint",
            text_format("From the request to the last thread's arrival, in %s, as the mean over the runs.",
                        phrase_span(plan)),
            "rank among a run's safepoints", "time to safepoint (µs, log scale)", X_CATEGORIES, Y_LOGARITHMIC,
            false});
    for (size_t i = 0; i < G_N_ELEMENTS(ranks); i++) {
        draft_add(draft, ranks[i], (double)i,
                  quantity_of(plan->span, text_format("time_to_safepoint_%s_us", ranks[i])), 0);
    }
    draft_finish(draft, scene, charts);
}

static void add_warm_up(const Scene *scene, GPtrArray *charts) {
    size_t count = 0;
    for (size_t i = 0; i < scene->results->plan->points->len; i++)
        count = MAX(count, warm_up_iterations(results_cell_at(scene->results, i)));
    if (count < 2) return;
    const char *limit =
        count > MOST_ITERATIONS_SHOWN
            ? text_format(" Only the first %d are shown; iterations.csv has all.", MOST_ITERATIONS_SHOWN)
            : "";
    Draft draft =
        draft_new(scene, (ChartStyle){"warm-up", "Warm-up",
                                      text_format("The mean wall-clock time of each iteration.%s", limit),
                                      "iteration", "time (ms)", X_LINEAR, Y_FROM_ZERO, false});
    for (size_t i = 0; i < MIN(count, MOST_ITERATIONS_SHOWN); i++) {
        draft_add(draft, text_format("%zu", i + 1), (double)i + 1,
                  quantity_of(SPAN_EACH_ITERATION, "wall_ms"), i);
    }
    draft_finish(draft, scene, charts);
}

static size_t count_failures(const Scene *scene, const char *heap) {
    size_t count = 0;
    for (size_t member = 0; member < scene->lineup->members->len; member++) {
        for (size_t w = 0; w < scene->results->plan->workloads->len; w++) {
            const Cell *cell = lineup_cell(scene->lineup, scene->results, member, heap, w);
            count += cell && cell_failure(cell);
        }
    }
    return count;
}

static void add_scenes(const Analysis *analysis, uint64_t free_axes, bool at_two_heaps,
                       void (*add)(const Scene *scene, GPtrArray *charts), GPtrArray *charts) {
    const Plan *plan = analysis->results->plan;
    g_autoptr(Lineup) lineup = lineup_around(plan, analysis->centre, free_axes, true);
    g_autoptr(Words) heaps = lineup_heaps(plan);
    Scene scene = {analysis->results, lineup, NULL, lineup_held_levels(plan, analysis->centre, free_axes)};
    for (size_t i = 0; i < heaps->len; i++) {
        scene.heap = words_at(heaps, i);
        bool is_as_whole =
            count_failures(&scene, scene.heap) <= count_failures(&scene, words_at(heaps, heaps->len - 1));
        if (i + 1 < heaps->len && !(at_two_heaps && is_as_whole)) continue;
        add(&scene, charts);
        at_two_heaps = false;
    }
}

void run_charts_add(const Analysis *analysis, GPtrArray *charts) {
    add_scenes(analysis, AXIS_BIT(AXIS_GC) | OPTION_AXES, true, add_collector_charts, charts);
    add_scenes(analysis, AXIS_BIT(AXIS_SAFEPOINT), true, add_time_to_safepoint, charts);
    add_scenes(analysis, AXIS_BIT(AXIS_DISPATCH), false, add_warm_up, charts);
}

#include "experiments/lab/report/exhibits.h"

#include "experiments/lab/base/units.h"
#include "experiments/lab/report/chart_figure.h"
#include "experiments/lab/report/figures.h"
#include "experiments/lab/report/heap_charts.h"
#include "experiments/lab/report/marker.h"
#include "experiments/lab/report/phrases.h"
#include "experiments/lab/report/run_charts.h"
#include "experiments/lab/report/tables.h"

#include <string.h>

static void exhibit_free(void *data) {
    Exhibit *exhibit = data;
    if (exhibit->figure) figure_free(exhibit->figure);
    if (exhibit->data) table_free(exhibit->data);
    table_free(exhibit->table);
    g_free(exhibit);
}

static bool is_taken(const GPtrArray *exhibits, const char *name) {
    for (size_t i = 0; i < exhibits->len; i++) {
        if (((const Exhibit *)exhibits->pdata[i])->name == name) return true;
    }
    return false;
}

// LaTeX's \includegraphics takes a dot for the start of the extension.
static void add(GPtrArray *exhibits, Exhibit exhibit) {
    g_autoptr(GString) safe = g_string_new(NULL);
    for (const char *next = exhibit.name; *next && safe->len < 120; next++) {
        if (g_ascii_isalnum(*next) || *next == '.') {
            g_string_append_c(safe, *next == '.' ? '_' : g_ascii_tolower(*next));
        } else if (!g_str_has_suffix(safe->str, "-")) {
            g_string_append_c(safe, '-');
        }
    }
    exhibit.name = g_intern_string(safe->str);
    for (int n = 2; is_taken(exhibits, exhibit.name); n++) exhibit.name = text_format("%s-%d", safe->str, n);
    g_ptr_array_add(exhibits, g_memdup2(&exhibit, sizeof exhibit));
}

static bool has_a_ratio(const Comparison *comparison) {
    for (size_t i = 0; i < comparison->entries->len; i++) {
        const Entry *entry = comparison_entry(comparison, i);
        for (size_t w = 0; entry != comparison->reference && w < comparison->results->plan->workloads->len;
             w++) {
            if (estimate_has_value(entry->ratios[w])) return true;
        }
    }
    return false;
}

static void add_comparison(GPtrArray *exhibits, const Analysis *analysis, const Comparison *comparison,
                           bool as_ranking) {
    if (!has_a_ratio(comparison)) return;
    const Plan *plan = comparison->results->plan;
    const char *held = *comparison->held ? text_format(", with %s", comparison->held) : "";
    Exhibit exhibit = {
        .name = text_format("time-by-%s%s%s", comparison->subject, comparison->heap ? "-" : "",
                            comparison->heap ? comparison->heap : ""),
        .part = PART_TIME,
        .is_folded = !analysis_is_prominent(analysis, comparison),
        .caption =
            text_format("Wall-clock time of %s relative to %s%s. %s%s", phrase_span(plan),
                        comparison->reference->label, held, phrase_intervals(plan, "Bars are 95% intervals."),
                        phrase_dropped(plan, comparison->dropped)),
        .figure = as_ranking ? figures_ranking(comparison) : figures_by_workload(comparison),
        .table = tables_relative_time(comparison),
        .data = tables_ratio_data(comparison),
    };
    exhibit.table->title = text_format("Time by %s", phrase_title(comparison));
    add(exhibits, exhibit);
}

// A chart with more series than there are markers becomes several figures.
static void add_charts(GPtrArray *exhibits, Part part, const Plan *plan, GPtrArray *charts) {
    for (size_t i = 0; i < charts->len; i++) {
        const Chart *whole = charts->pdata[i];
        for (size_t first = 0; first < whole->series->len; first += MARKER_COUNT) {
            g_autoptr(Chart) chart = chart_select(whole, first, MARKER_COUNT);
            if (chart->panels->len == 0) continue;
            if (first > 0) chart->style.title = text_format("%s (continued)", chart->style.title);
            const char *intervals =
                chart->style.x_scale == X_CATEGORIES ? "Bars are 95% intervals." : "Bands are 95% intervals.";
            const char *caption =
                text_format("%s %s%s", chart->style.caption, phrase_intervals(plan, intervals),
                            chart_has_failure(chart) ? " A cross at the top marks where a run failed." : "");
            add(exhibits, (Exhibit){chart->style.name, part, caption, chart_figure(chart),
                                    chart_as_table(chart), chart->style.is_minor, chart_as_data(chart)});
        }
    }
    g_ptr_array_set_size(charts, 0);
}

static void add_table(GPtrArray *exhibits, const char *name, Part part, Table *table) {
    add(exhibits, (Exhibit){.name = name, .part = part, .caption = "", .table = table});
}

static void add_means(GPtrArray *exhibits, const Comparison *overall, const char *title, Quantity quantity,
                      double unit) {
    Table *data = tables_mean_data(overall, quantity);
    if (!data) return;
    add(exhibits, (Exhibit){.name = text_format("%s-%s", quantity.name, overall->heap),
                            .part = PART_TABLES,
                            .caption = "",
                            .table = tables_means(overall, title, quantity, unit),
                            .is_folded = !g_str_equal(quantity.name, "wall_ms"),
                            .data = data});
}

static void add_measurements(GPtrArray *exhibits, const Comparison *overall, const Words *readings) {
    Span span = overall->results->plan->span;
    const char *covered = phrase_span(overall->results->plan);
    add_means(exhibits, overall, tables_absolute_time_title(overall->results->plan),
              quantity_of(span, "wall_ms"), 1);
    add_means(exhibits, overall, text_format("Mean CPU time of %s in ms", covered),
              quantity_of(span, "cpu_ms"), 1);
    add_means(exhibits, overall, text_format("Mean sum of the pauses of %s in ms", covered),
              quantity_of(span, "gc_pause_ms"), 1);
    add_means(exhibits, overall, text_format("Mean allocation of %s in MB", covered),
              quantity_of(span, "allocated_bytes"), (double)MEGABYTE);
    add_means(exhibits, overall, "Mean peak RSS of the process in MB",
              quantity_of(SPAN_PROCESS, "peak_rss_bytes"), (double)MEGABYTE);
    for (size_t i = 0; i < readings->len; i++) {
        const char *name = words_at(readings, i);
        if (!g_str_has_prefix(name, COUNTER_PREFIX)) continue;
        add_means(exhibits, overall,
                  text_format("Mean count of %s in %s, in thousands", name + strlen(COUNTER_PREFIX), covered),
                  quantity_of(span, name), 1e3);
    }
}

GPtrArray *exhibits_choose(const Analysis *analysis, GArray *findings) {
    const Results *results = analysis->results;
    GPtrArray *exhibits = g_ptr_array_new_with_free_func(exhibit_free);
    for (size_t i = 0; i < analysis->slices->len; i++) {
        const Comparison *slice = analysis->slices->pdata[i];
        add_comparison(exhibits, analysis, slice, !figures_can_tell_apart(slice));
    }
    g_autoptr(Words) readings = results_reading_names(results, SPAN_PROCESS);
    if (results->plan->minimum_heaps->len > 0)
        add_table(exhibits, "minimum-heaps", PART_HEAP, tables_minimum_heaps(results->plan));
    for (size_t i = 0; i < analysis->overall->len; i++) {
        const Comparison *overall = analysis->overall->pdata[i];
        if (analysis_spans_slices(analysis, overall)) add_comparison(exhibits, analysis, overall, true);
        add_measurements(exhibits, overall, readings);
    }
    g_autoptr(GPtrArray) charts = g_ptr_array_new_with_free_func((GDestroyNotify)chart_free);
    heap_charts_add(analysis, charts, findings);
    add_charts(exhibits, PART_HEAP, results->plan, charts);
    run_charts_add(analysis, charts);
    add_charts(exhibits, PART_RUNS, results->plan, charts);

    // The page has places of its own for these two.
    if (results_have_failures(results))
        add_table(exhibits, "failures", PART_COUNT, tables_failures(results, SIZE_MAX));
    add_table(exhibits, "provenance", PART_COUNT, tables_provenance(results->plan));
    return exhibits;
}

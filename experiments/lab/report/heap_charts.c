#include "experiments/lab/report/heap_charts.h"

#include "experiments/lab/analysis/cells.h"
#include "experiments/lab/analysis/overhead.h"
#include "experiments/lab/base/units.h"
#include "experiments/lab/report/chart.h"
#include "experiments/lab/report/findings.h"
#include "experiments/lab/report/phrases.h"

static const uint64_t COLLECTOR_AXES = AXIS_BIT(AXIS_GC) | OPTION_AXES;

// The heaps that lie on one axis, in rising order: the multiples if there are two or more, else the sizes.
typedef struct {
    Words *heaps;
    const char *label;
} HeapAxis;

static double heap_position(const char *heap) {
    double multiple = 0;
    uint64_t bytes = 0;
    if (units_parse_multiple(heap, &multiple)) return multiple;
    return units_parse_size(heap, &bytes) ? (double)bytes / (double)MEGABYTE : NAN;
}

static int by_position(const void *one, const void *other) {
    double difference = heap_position(*(const char *const *)one) - heap_position(*(const char *const *)other);
    return (difference > 0) - (difference < 0);
}

static HeapAxis heap_axis(const Plan *plan) {
    g_autoptr(Words) all = lineup_heaps(plan);
    g_autoptr(Words) multiples = words_new();
    g_autoptr(Words) sizes = words_new();
    for (size_t i = 0; i < all->len; i++) {
        const char *heap = words_at(all, i);
        if (!isnan(heap_position(heap))) words_add(g_str_has_suffix(heap, "x") ? multiples : sizes, heap);
    }
    HeapAxis axis = multiples->len > 1 ? (HeapAxis){g_steal_pointer(&multiples), "heap (× minimum)"}
                                       : (HeapAxis){g_steal_pointer(&sizes), "heap (MB)"};
    g_ptr_array_sort(axis.heaps, by_position);
    return axis;
}

// One set of collectors, with the levels that they share on the other axes.
typedef struct {
    const Results *results;
    const Lineup *lineup;
    HeapAxis axis;
    const char *held;
    bool is_reference;
} Group;

static Chart *start_chart(const Group *group, ChartStyle style) {
    style.is_minor = !group->is_reference;
    style.x_label = group->axis.label;
    if (!group->is_reference) style.name = text_format("%s-%s", style.name, group->held);
    if (*group->held) style.title = text_format("%s, with %s", style.title, group->held);
    Chart *chart = chart_new(style, group->lineup->labels);
    for (size_t i = 0; i < group->axis.heaps->len; i++) {
        double position = heap_position(words_at(group->axis.heaps, i));
        chart_add_place(chart, text_format("%g", position), position);
    }
    return chart;
}

static const Cell *cell_at(const Group *group, size_t member, size_t heap, size_t workload) {
    return lineup_cell(group->lineup, group->results, member, words_at(group->axis.heaps, heap), workload);
}

// A geomean that is missing takes its reason from the first of its workloads that has no value.
static Datum overhead_datum(const Group *group, const Overhead *overhead, size_t member, size_t heap,
                            size_t workload) {
    Estimate estimate = overhead_at(overhead, member, heap, workload);
    const Words *workloads = group->results->plan->workloads;
    for (size_t w = 0; workload == workloads->len && w < workloads->len; w++) {
        if (!estimate_has_value(overhead_at(overhead, member, heap, w)) &&
            !words_contain(overhead->dropped, words_at(workloads, w)))
            workload = w;
    }
    return datum_of(workload < workloads->len ? cell_at(group, member, heap, workload) : NULL, estimate);
}

static void add_overhead_panel(Chart *chart, const Group *group, const Overhead *overhead, size_t workload) {
    const Words *workloads = group->results->plan->workloads;
    for (size_t member = 0; member < chart->series->len; member++) {
        for (size_t heap = 0; heap < chart->places->len; heap++)
            chart_add(chart, overhead_datum(group, overhead, member, heap, workload));
    }
    chart_close_panel(chart, workload < workloads->len ? words_at(workloads, workload) : "geomean");
}

static void add_finding(GArray *findings, const Group *group, const Overhead *overhead, const char *title) {
    g_autoptr(Words) sentences = words_new();
    for (size_t member = 0; member < group->lineup->members->len; member++) {
        g_autoptr(Words) points = words_new();
        for (size_t heap = 0; heap < group->axis.heaps->len; heap++) {
            Estimate geomean = overhead_at(overhead, member, heap, overhead->workload_count);
            if (estimate_has_value(geomean))
                words_add(points, text_format("%s at %s", phrase_estimate(geomean),
                                              words_at(group->axis.heaps, heap)));
        }
        if (points->len > 2) g_ptr_array_remove_range(points, 1, points->len - 2);
        words_add(sentences, text_format("%s: %s.", words_at(group->lineup->labels, member),
                                         points->len ? words_join(points, " and ") : "no geomean"));
    }
    findings_add(findings, false, title,
                 text_format("%s%s", words_join(sentences, " "),
                             phrase_dropped(group->results->plan, overhead->dropped)));
}

// Whether every cell that has the total also has the part.
static bool is_measured(const Group *group, Quantity remainder) {
    for (size_t i = 0; i < group->results->plan->points->len; i++) {
        const Cell *cell = results_cell_at(group->results, i);
        if (configuration_is_baseline(plan_configuration(group->results->plan, cell->point->configuration)))
            continue;
        if (cell_gap_for(cell, remainder) && !cell_gap_for(cell, quantity_of(remainder.span, remainder.name)))
            return false;
    }
    return true;
}

typedef struct {
    const char *name;
    const char *title;
    const char *total;
    const char *collection;
    const char *collection_in_words;
} Cost;

static void add_overheads(const Group *group, const Cost *cost, GPtrArray *charts, GArray *findings) {
    const Plan *plan = group->results->plan;
    Quantity remainder = quantity_less(quantity_of(plan->span, cost->total), cost->collection);
    if (!is_measured(group, remainder)) remainder.less = NULL;
    g_autoptr(Overhead) overhead =
        overhead_new(group->results, group->lineup, group->axis.heaps, remainder, group->is_reference);
    const char *caption = text_format(
        "The %s of %s, over the least that any of these collectors needs at any heap%s.", cost->title,
        phrase_span(plan),
        remainder.less
            ? text_format(" once %s is taken away", cost->collection_in_words)
            : ". Nothing is taken away for collection, which the VM did not report, so the bound is loose");
    ChartStyle style = {
        .name = text_format("lbo-%s", cost->name),
        .title = text_format("Lower-bound overhead in %s", cost->title),
        .caption = text_format("%s A point needs every workload of the geomean.%s", caption,
                               phrase_dropped(plan, overhead->dropped)),
        .y_label = text_format("LBO, %s (×)", cost->title),
        .y_scale = Y_FROM_ONE,
    };
    Chart *geomean = start_chart(group, style);
    add_overhead_panel(geomean, group, overhead, plan->workloads->len);
    g_ptr_array_add(charts, geomean);
    if (!group->is_reference) return;
    if (geomean->panels->len > 0) add_finding(findings, group, overhead, geomean->style.title);
    if (plan->workloads->len == 1) return;
    style.name = text_format("%s-by-workload", style.name);
    style.title = text_format("%s, by workload", style.title);
    style.caption = caption;
    Chart *each = start_chart(group, style);
    for (size_t w = 0; w < plan->workloads->len; w++) add_overhead_panel(each, group, overhead, w);
    g_ptr_array_add(charts, each);
}

static void add_time(const Group *group, ChartStyle style, Quantity time, GPtrArray *charts) {
    const Words *workloads = group->results->plan->workloads;
    Chart *chart = start_chart(group, style);
    for (size_t w = 0; w < workloads->len; w++) {
        for (size_t member = 0; member < chart->series->len; member++) {
            for (size_t heap = 0; heap < chart->places->len; heap++) {
                const Cell *cell = cell_at(group, member, heap, w);
                chart_add(chart, datum_of(cell, cell_mean(cell, time)));
            }
        }
        chart_close_panel(chart, words_at(workloads, w));
    }
    g_ptr_array_add(charts, chart);
}

static void add_group(const Analysis *analysis, const Configuration *centre, HeapAxis axis, GPtrArray *charts,
                      GArray *findings) {
    static const Cost costs[] = {
        {"wall", "wall-clock time", "wall_ms", "gc_pause_ms", "the time of its pauses"},
        {"cpu", "CPU time", "cpu_ms", "gc_cpu_ms", "the CPU time of its pauses"}};
    const Plan *plan = analysis->results->plan;
    g_autoptr(Lineup) lineup = lineup_around(plan, centre, COLLECTOR_AXES, false);
    Group group = {analysis->results, lineup, axis, lineup_held_levels(plan, centre, COLLECTOR_AXES),
                   centre == analysis->centre};
    if (!group.is_reference && lineup->members->len < 2) return;
    for (size_t i = 0; i < G_N_ELEMENTS(costs); i++) add_overheads(&group, &costs[i], charts, findings);
    if (!group.is_reference) return;
    ChartStyle mutator = {.name = "mutator-time",
                          .title = "Mutator time",
                          .y_label = "mutator time (ms)",
                          .caption =
                              text_format("The wall-clock time of %s less its pauses.", phrase_span(plan))};
    ChartStyle collector = {.name = "collector-time",
                            .title = "Collector time",
                            .y_label = "time in pauses (ms)",
                            .caption = text_format("The sum of the pauses in %s.", phrase_span(plan))};
    add_time(&group, mutator, quantity_less(quantity_of(plan->span, "wall_ms"), "gc_pause_ms"), charts);
    add_time(&group, collector, quantity_of(plan->span, "gc_pause_ms"), charts);
}

// Each combination of dispatch, translation and polling has a baseline of its own, since it changes the
// cost of the mutator.
void heap_charts_add(const Analysis *analysis, GPtrArray *charts, GArray *findings) {
    const Plan *plan = analysis->results->plan;
    HeapAxis axis = heap_axis(plan);
    g_autoptr(GPtrArray) centres = g_ptr_array_new();
    for (size_t i = 0; axis.heaps->len > 1 && i <= plan->configurations->len; i++) {
        const Configuration *centre = i == 0 ? analysis->centre : plan_configuration(plan, i - 1);
        bool is_new = !configuration_is_baseline(centre);
        for (size_t c = 0; is_new && c < centres->len; c++)
            is_new = !configuration_agrees(centres->pdata[c], centre, COLLECTOR_AXES);
        if (!is_new) continue;
        g_ptr_array_add(centres, (Configuration *)centre);
        add_group(analysis, centre, axis, charts, findings);
    }
    words_free(axis.heaps);
}

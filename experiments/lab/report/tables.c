#include "experiments/lab/report/tables.h"

#include "experiments/lab/base/units.h"
#include "experiments/lab/report/phrases.h"

#include <gsl/gsl_statistics.h>

static const TableCell absent = {.text = "–", .tone = TONE_MUTED};

static void add_headings(Table *table, const char *const *headings) {
    for (; *headings; headings++) words_add(table->headings, *headings);
}

#define ADD_HEADINGS(table, ...) add_headings(table, (const char *const[]){__VA_ARGS__, NULL})

// What stands in place of a value that the cell does not have.
static TableCell gap_in(const Cell *cell) {
    if (!cell_gap(cell)) return absent;
    return (TableCell){.text = cell_gap(cell), .tone = cell_failure(cell) ? TONE_FAILED : TONE_MUTED};
}

static const char *margin_note(const Comparison *comparison) {
    return phrase_intervals(comparison, "± reaches the farther end of the 95% interval.");
}

static void add_geomean(Table *table, const Comparison *comparison, const Entry *entry) {
    Estimate geomean = entry->geomean;
    if (!estimate_has_value(geomean)) {
        table_add(table, absent);
        table_add(table, absent);
        return;
    }
    table_add(table, (TableCell){.text = phrase_ratio(geomean), .tone = TONE_STRONG});
    if (estimate_has_interval(geomean)) {
        table_add_text(table, phrase_interval(geomean));
    } else {
        table_add(table, (TableCell){.text = entry == comparison->reference ? "reference" : "no interval",
                                     .tone = TONE_MUTED});
    }
}

Table *tables_relative_time(const Comparison *comparison) {
    const Words *workloads = comparison->results->plan->workloads;
    const char *title =
        text_format("Time relative to %s, heap %s", comparison->reference->label, comparison->heap);
    Table *table = table_new(
        title, text_format("Lower is faster. %s%s", margin_note(comparison), phrase_dropped(comparison)), 1);
    ADD_HEADINGS(table, comparison->subject, "geomean", "95% interval");
    words_add_all(table->headings, workloads);
    for (size_t i = 0; i < comparison->entries->len; i++) {
        const Entry *entry = comparison_entry(comparison, i);
        table_add_text(table, entry->label);
        add_geomean(table, comparison, entry);
        for (size_t w = 0; w < workloads->len; w++) {
            Estimate ratio = entry->ratios[w];
            TableCell value = {.text = phrase_ratio(ratio), .aside = phrase_margin(ratio)};
            table_add(table,
                      estimate_has_value(ratio) ? value : gap_in(comparison_cell(comparison, entry, w)));
        }
    }
    return table;
}

static Table *by_workload(const Comparison *comparison, const char *title, const char *note) {
    Table *table = table_new(text_format("%s, heap %s", title, comparison->heap), note, 1);
    ADD_HEADINGS(table, comparison->subject);
    words_add_all(table->headings, comparison->results->plan->workloads);
    return table;
}

Table *tables_absolute_time(const Comparison *comparison) {
    Table *table =
        by_workload(comparison, "Mean wall-clock time of the whole process in ms", margin_note(comparison));
    for (size_t i = 0; i < comparison->entries->len; i++) {
        const Entry *entry = comparison_entry(comparison, i);
        table_add_text(table, entry->label);
        for (size_t w = 0; w < comparison->results->plan->workloads->len; w++) {
            Estimate mean = entry->means[w];
            if (estimate_has_value(mean)) {
                table_add(table,
                          (TableCell){.text = phrase_number(mean.value), .aside = phrase_margin(mean)});
            } else {
                table_add(table, gap_in(comparison_cell(comparison, entry, w)));
            }
        }
    }
    return table;
}

static TableCell mean_of(const Cell *cell, Metric metric, double unit) {
    g_autoptr(GArray) values = cell_values(cell, metric);
    if (values->len == 0) return gap_in(cell);
    return (TableCell){
        .text = phrase_number(gsl_stats_mean(&g_array_index(values, double, 0), 1, values->len) / unit)};
}

Table *tables_metric(const Comparison *comparison, const char *title, Metric metric, double unit) {
    Table *table = by_workload(comparison, title, "");
    for (size_t i = 0; i < comparison->entries->len; i++) {
        const Entry *entry = comparison_entry(comparison, i);
        table_add_text(table, entry->label);
        for (size_t w = 0; w < comparison->results->plan->workloads->len; w++) {
            TableCell mean = mean_of(comparison_cell(comparison, entry, w), metric, unit);
            if (g_str_equal(mean.text, absent.text)) {
                table->note = "A dash marks what the VM does not report.";
            }
            table_add(table, mean);
        }
    }
    return table;
}

static void add_failure(Table *table, const Plan *plan, const Cell *cell, Outcome outcome) {
    const Configuration *configuration = plan_configuration(plan, cell->point->configuration);
    size_t first = 0;
    while (cell_measurement(cell, first)->outcome != outcome) first++;
    table_add_text(table, words_at(plan->workloads, cell->point->workload));
    table_add_text(table, configuration->label);
    table_add_text(table, configuration->heap);
    table_add(table, (TableCell){.text = outcome_word(outcome), .tone = TONE_FAILED});
    table_add_text(table,
                   text_format("%zu of %u", cell_outcome_count(cell, outcome), cell->measurements->len));
    table_add_text(table, cell_measurement(cell, first)->detail);
}

Table *tables_failures(const Results *results, size_t most_rows) {
    const Plan *plan = results->plan;
    Table *table = table_new("Failed runs", "", 6);
    ADD_HEADINGS(table, "workload", "configuration", "heap", "outcome", "runs", "first cause");
    size_t rows = 0;
    for (size_t i = 0; i < plan->points->len; i++) {
        const Cell *cell =
            results_cell(results, plan_point(plan, i)->configuration, plan_point(plan, i)->workload);
        for (int outcome = OUTCOME_OK + 1; outcome < OUTCOME_COUNT; outcome++) {
            if (cell_outcome_count(cell, (Outcome)outcome) == 0) continue;
            if (rows++ < most_rows) add_failure(table, plan, cell, (Outcome)outcome);
        }
    }
    if (rows > most_rows) table->note = text_format("%zu more are in runs.csv.", rows - most_rows);
    return table;
}

Table *tables_minimum_heaps(const Plan *plan) {
    Table *table = table_new(
        "Minimum heaps",
        "Every configuration gets the same multiple of this one minimum, rounded to whole megabytes.", 2);
    ADD_HEADINGS(table, "workload", "gc", "MB");
    for (size_t i = 0; i < plan->minimum_heaps->len; i++) {
        MinimumHeap heap = g_array_index(plan->minimum_heaps, MinimumHeap, i);
        table_add_text(table, heap.workload);
        table_add_text(table, heap.gc);
        table_add(table, (TableCell){.text = text_format("%.0f", (double)heap.bytes / (double)MEGABYTE),
                                     .aside = heap.is_exact ? "" : "or less: a smaller heap timed out"});
    }
    return table;
}

Table *tables_provenance(const Plan *plan) {
    Table *table = table_new("What ran, and where", "Digests are SHA-256.", 3);
    ADD_HEADINGS(table, "of", "what", "value");
    const char *section = "";
    for (size_t i = 0; i < plan->facts->len; i++) {
        Fact fact = g_array_index(plan->facts, Fact, i);
        table_add(table, (TableCell){.text = g_str_equal(section, fact.section) ? "" : fact.section,
                                     .tone = TONE_STRONG});
        table_add_text(table, fact.name);
        table_add_text(table, fact.value);
        section = fact.section;
    }
    return table;
}

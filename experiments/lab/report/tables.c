#include "experiments/lab/report/tables.h"

#include "experiments/lab/analysis/cells.h"
#include "experiments/lab/base/units.h"
#include "experiments/lab/report/phrases.h"

static const TableCell absent = {.text = "–", .tone = TONE_MUTED};

TableCell tables_gap(const char *gap, bool has_failed) {
    if (!gap || g_str_equal(gap, NOT_MEASURED)) return absent;
    return (TableCell){.text = gap, .tone = has_failed ? TONE_FAILED : TONE_MUTED};
}

static TableCell gap_in(const Cell *cell) {
    return tables_gap(cell_gap(cell), cell_failure(cell) != NULL);
}

static const char *margin_note(const Comparison *comparison) {
    return phrase_intervals(comparison->results->plan, PHRASE_MARGIN);
}

void tables_add_data(Table *table, Estimate estimate, const char *gap) {
    const double numbers[] = {estimate.value, estimate.low, estimate.high};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        table_add_text(table, isnan(numbers[i]) ? "" : text_format("%.7g", numbers[i]));
    table_add_text(table, gap ? gap : "");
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
        text_format("Time relative to %s%s%s", comparison->reference->label,
                    comparison->heap ? ", heap " : "", comparison->heap ? comparison->heap : "");
    Table *table = table_new(title,
                             text_format("Lower is faster. %s%s", margin_note(comparison),
                                         phrase_dropped(comparison->results->plan, comparison->dropped)),
                             1);
    WORDS_ADD(table->headings, comparison->subject, "geomean", "95% interval");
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

Table *tables_ratio_data(const Comparison *comparison) {
    const Words *workloads = comparison->results->plan->workloads;
    Table *table = table_new("", "", 2);
    WORDS_ADD(table->headings, "workload", comparison->subject, "relative time", "low", "high", "gap");
    for (size_t w = 0; w <= workloads->len; w++) {
        for (size_t i = 0; i < comparison->entries->len; i++) {
            const Entry *entry = comparison_entry(comparison, i);
            bool is_geomean = w == workloads->len;
            Estimate ratio = is_geomean ? entry->geomean : entry->ratios[w];
            const char *gap = is_geomean ? "no geomean" : comparison_gap(comparison, entry, w);
            table_add_text(table, is_geomean ? "geomean" : words_at(workloads, w));
            table_add_text(table, entry->label);
            tables_add_data(table, ratio, estimate_has_value(ratio) ? NULL : gap ? gap : "no reference");
        }
    }
    return table;
}

const char *tables_absolute_time_title(const Plan *plan) {
    return text_format("Mean wall-clock time of %s in ms", phrase_span(plan));
}

Table *tables_means(const Comparison *comparison, const char *title, Quantity quantity, double unit) {
    const Words *workloads = comparison->results->plan->workloads;
    Table *table = table_new(text_format("%s, heap %s", title, comparison->heap), margin_note(comparison), 1);
    words_add(table->headings, comparison->subject);
    words_add_all(table->headings, workloads);
    for (size_t i = 0; i < comparison->entries->len; i++) {
        const Entry *entry = comparison_entry(comparison, i);
        table_add_text(table, entry->label);
        for (size_t w = 0; w < workloads->len; w++) {
            const Cell *cell = comparison_cell(comparison, entry, w);
            Estimate mean = cell_mean(cell, quantity);
            if (estimate_has_value(mean)) {
                table_add(table, (TableCell){.text = phrase_number(mean.value / unit),
                                             .aside = phrase_margin(mean)});
                continue;
            }
            table_add(table, gap_in(cell));
            if (!cell_gap(cell))
                table->note = text_format("%s A dash marks what was not measured.", margin_note(comparison));
        }
    }
    return table;
}

Table *tables_mean_data(const Comparison *comparison, Quantity quantity) {
    const Words *workloads = comparison->results->plan->workloads;
    g_autoptr(Table) table = table_new("", "", 2);
    WORDS_ADD(table->headings, "workload", comparison->subject, quantity.name, "low", "high", "gap");
    bool has_value = false;
    for (size_t w = 0; w < workloads->len; w++) {
        for (size_t i = 0; i < comparison->entries->len; i++) {
            const Entry *entry = comparison_entry(comparison, i);
            const Cell *cell = comparison_cell(comparison, entry, w);
            const char *gap = cell_gap_for(cell, quantity);
            has_value |= !gap;
            table_add_text(table, words_at(workloads, w));
            table_add_text(table, entry->label);
            tables_add_data(table, cell_mean(cell, quantity), gap);
        }
    }
    return has_value ? g_steal_pointer(&table) : NULL;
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
    table_add_text(table, plan_run_name(cell->point, cell_measurement(cell, first)->invocation));
    table_add_text(table, cell_measurement(cell, first)->detail);
}

Table *tables_failures(const Results *results, size_t most_rows) {
    const Plan *plan = results->plan;
    Table *table = table_new("Failed runs", "", 7);
    WORDS_ADD(table->headings, "workload", "configuration", "heap", "outcome", "runs", "first", "its cause");
    size_t rows = 0;
    for (size_t i = 0; i < plan->points->len; i++) {
        const Cell *cell = results_cell_at(results, i);
        for (int outcome = OUTCOME_OK + 1; outcome < OUTCOME_COUNT; outcome++) {
            if (cell_outcome_count(cell, (Outcome)outcome) == 0) continue;
            if (rows++ < most_rows) add_failure(table, plan, cell, (Outcome)outcome);
        }
    }
    if (rows > most_rows) table->note = text_format("%zu more are in runs.csv.", rows - most_rows);
    return table;
}

static TableCell minimum_of(const Plan *plan, const char *workload, const char *gc) {
    const MinimumHeap *heap = plan_minimum_heap(plan, workload, gc);
    if (!heap) return absent;
    return (TableCell){.text = text_format("%.0f", (double)heap->bytes / (double)MEGABYTE),
                       .aside = heap->is_exact ? "" : "or less: a smaller heap timed out"};
}

Table *tables_minimum_heaps(const Plan *plan) {
    const char *multiples = plan_fact(plan, "sweep", "heap multiples");
    const char *note =
        multiples ? text_format("Every configuration gets the same multiple %s, rounded to whole megabytes.",
                                multiples)
                  : "";
    Table *table = table_new("Minimum heaps in MB", note, 1);
    g_autoptr(Words) collectors = words_new();
    for (size_t i = 0; i < plan->minimum_heaps->len; i++)
        words_add_once(collectors, g_array_index(plan->minimum_heaps, MinimumHeap, i).gc);
    words_add(table->headings, "workload");
    words_add_all(table->headings, collectors);
    for (size_t w = 0; w < plan->workloads->len; w++) {
        table_add_text(table, words_at(plan->workloads, w));
        for (size_t i = 0; i < collectors->len; i++)
            table_add(table, minimum_of(plan, words_at(plan->workloads, w), words_at(collectors, i)));
    }
    return table;
}

Table *tables_provenance(const Plan *plan) {
    Table *table = table_new("What ran, and where", "Digests are SHA-256.", 3);
    WORDS_ADD(table->headings, "of", "what", "value");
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

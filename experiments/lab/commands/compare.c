// `compare`: tells whether a candidate costs more than a base, which is another configuration or another
// folder.

#include "experiments/lab/analysis/cells.h"
#include "experiments/lab/analysis/lineup.h"
#include "experiments/lab/base/error.h"
#include "experiments/lab/commands/command.h"
#include "experiments/lab/commands/selector.h"
#include "experiments/lab/model/plan_union.h"
#include "experiments/lab/report/phrases.h"
#include "experiments/lab/report/report.h"
#include "experiments/lab/store/results_store.h"

#include <stdio.h>

// A configuration of the base, and its counterpart.
typedef struct {
    const char *label;
    size_t base;
    size_t candidate;
} Pair;

typedef struct {
    const Results *base;
    const Results *candidate;
    GArray *pairs;
    Quantity quantity;
    double tolerance;
    bool is_worse;
    bool has_gap;
} Contest;

static void add_pair(Contest *contest, const char *label, size_t base, size_t candidate) {
    if (base == contest->base->plan->configurations->len ||
        candidate == contest->candidate->plan->configurations->len)
        return;
    Pair pair = {label, base, candidate};
    g_array_append_val(contest->pairs, pair);
}

static bool pair_configurations(Contest *contest, const Words *operands, GError **error) {
    const Plan *plan = contest->base->plan;
    g_autoptr(Configuration) base = selector_parse(plan, words_at(operands, 1), error);
    g_autoptr(Configuration) candidate = base ? selector_parse(plan, words_at(operands, 2), error) : NULL;
    if (!candidate) return false;
    g_autoptr(Words) heaps = lineup_heaps(plan);
    const char *named = base->heap ? base->heap : candidate->heap;
    for (size_t i = 0; i < heaps->len; i++) {
        const char *heap = words_at(heaps, i);
        if (named && !g_str_equal(heap, named)) continue;
        const char *other = candidate->heap ? candidate->heap : heap;
        add_pair(contest, text_format("heap %s", other), plan_find_configuration(plan, base, heap),
                 plan_find_configuration(plan, candidate, other));
    }
    return true;
}

static bool pair_folders(Contest *contest, GError **error) {
    const Plan *base = contest->base->plan;
    const Plan *candidate = contest->candidate->plan;
    if (base->span != candidate->span) return lab_fail(error, "the two sweeps differ in 'measure'");
    if (!g_strv_equal(words_vector(base->axes), words_vector(candidate->axes)))
        return lab_fail(error, "the two sweeps have other options as axes");
    const char *section = plan_disagreement(base, candidate, "workload ", "digest");
    if (section) printf("! The %s has other files or settings in the two sweeps.\n", section);
    if (!g_strv_equal(words_vector(contest->base->machines), words_vector(contest->candidate->machines)))
        puts("! The two sweeps ran on different machines.");
    for (size_t i = 0; i < base->configurations->len; i++) {
        const Configuration *configuration = plan_configuration(base, i);
        const char *label = text_format("%s, heap %s", configuration->label, configuration->heap);
        size_t match = plan_find_configuration(candidate, configuration, configuration->heap);
        if (match == candidate->configurations->len) printf("! Only the base has %s.\n", label);
        add_pair(contest, label, i, match);
    }
    return true;
}

static void add_row(Table *table, Contest *contest, const char *label, const char *workload, Estimate ratio,
                    bool decides) {
    bool is_worse = ratio.low > 1 + contest->tolerance;
    const char *verdict = estimate_has_interval(ratio) ? "no difference shown" : "no interval";
    if (ratio.high < 1) verdict = "less";
    if (ratio.low > 1) verdict = is_worse ? "more" : "more, within the tolerance";
    contest->is_worse |= decides && is_worse;
    contest->has_gap |= decides && !estimate_has_interval(ratio);
    table_add_text(table, label);
    table_add_text(table, workload);
    table_add_text(table, verdict);
    table_add_text(table, estimate_has_value(ratio) ? phrase_estimate(ratio) : "–");
}

static void add_gap(Table *table, const char *label, const char *workload, const char *side,
                    const char *gap) {
    const char *const cells[] = {label, workload, text_format("%s: %s", side, gap), "–"};
    for (size_t i = 0; i < G_N_ELEMENTS(cells); i++) table_add_text(table, cells[i]);
}

static void judge_pair(Table *table, Contest *contest, Pair pair) {
    const Words *workloads = contest->base->plan->workloads;
    const Words *theirs = contest->candidate->plan->workloads;
    uint32_t seed = contest->base->plan->seed;
    g_autoptr(GPtrArray) samples = g_ptr_array_new_with_free_func((GDestroyNotify)sample_free);
    g_autoptr(GArray) ratios = g_array_new(false, false, sizeof(SampleRatio));
    for (size_t w = 0; w < workloads->len; w++) {
        const char *workload = words_at(workloads, w);
        size_t match = words_find(theirs, workload);
        const Cell *base = results_cell(contest->base, pair.base, w);
        const Cell *candidate =
            match < theirs->len ? results_cell(contest->candidate, pair.candidate, match) : NULL;
        const char *gap = cell_ratio_gap(candidate, contest->quantity);
        const char *side = gap ? "candidate" : "base";
        if (!gap) gap = cell_ratio_gap(base, contest->quantity);
        if (gap || !candidate) {
            add_gap(table, pair.label, workload, side, gap);
            contest->has_gap |= base->point && candidate && candidate->point;
            continue;
        }
        if (base->point->heap_bytes != candidate->point->heap_bytes && contest->base != contest->candidate) {
            printf("! %s, %s has another number of bytes in the two sweeps.\n", workload, pair.label);
        }
        // Two folders may hold one identity, and their runs must not be resampled in step.
        SampleRatio ratio = {
            cell_sample(candidate, contest->quantity, contest->base == contest->candidate ? seed : ~seed),
            cell_sample(base, contest->quantity, seed)};
        g_ptr_array_add(samples, (Sample *)ratio.numerator);
        g_ptr_array_add(samples, (Sample *)ratio.denominator);
        g_array_append_val(ratios, ratio);
        add_row(table, contest, pair.label, workload, bootstrap_geomean(&ratio, 1), false);
    }
    Estimate geomean = ratios->len ? bootstrap_geomean_among(&g_array_index(ratios, SampleRatio, 0),
                                                             ratios->len, contest->pairs->len)
                                   : NO_ESTIMATE;
    add_row(table, contest, pair.label, "geomean", geomean, true);
}

static bool read_options(Contest *contest, const Arguments *arguments, GError **error) {
    const char *tolerance = arguments->options[OPTION_TOLERANCE];
    char *end = NULL;
    contest->tolerance = tolerance ? g_ascii_strtod(tolerance, &end) / 100 : 0;
    if (tolerance && (end == tolerance || !g_str_equal(end, "%") || !(contest->tolerance >= 0)))
        return lab_fail(error, "the tolerance '%s' is not a percentage such as 2%%", tolerance);
    Span span = contest->base->plan->span;
    const char *metric = arguments->options[OPTION_METRIC] ? arguments->options[OPTION_METRIC] : "wall_ms";
    g_autoptr(Words) valid =
        results_reading_names(contest->base, span == SPAN_PROCESS ? span : SPAN_EACH_ITERATION);
    for (size_t i = 0; i < METRIC_COUNT; i++) words_add_once(valid, metrics[i].column);
    contest->quantity =
        quantity_of(g_str_equal(metric, metrics[METRIC_PEAK_RSS_BYTES].column) ? SPAN_PROCESS : span, metric);
    return words_contain(valid, metric) ||
           lab_fail(error, "%s", text_unknown_word("metric", metric, words_vector(valid)));
}

Status command_compare(const Arguments *arguments, GError **error) {
    const Words *operands = arguments->operands;
    bool is_of_folders = operands->len == 2;
    g_autoptr(Results) base = results_store_load(words_at(operands, 0), WITH_READINGS, error);
    g_autoptr(Results) other =
        base && is_of_folders ? results_store_load(words_at(operands, 1), WITH_READINGS, error) : NULL;
    if (!base || (is_of_folders && !other)) return STATUS_CANNOT_PROCEED;
    g_autoptr(GArray) pairs = g_array_new(false, false, sizeof(Pair));
    Contest contest = {.base = base, .candidate = other ? other : base, .pairs = pairs};
    bool is_paired =
        read_options(&contest, arguments, error) &&
        (other ? pair_folders(&contest, error) : pair_configurations(&contest, operands, error)) &&
        (pairs->len > 0 || lab_fail(error, "no configuration was run on both sides"));
    if (!is_paired) return STATUS_CANNOT_PROCEED;

    Table *table = table_new(
        text_format("%s of %s relative to %s", contest.quantity.name, words_at(operands, operands->len - 1),
                    words_at(operands, operands->len - 2)),
        "Only the geomeans decide. Their intervals hold together at 95%; each other interval holds alone.",
        3);
    WORDS_ADD(table->headings, "configuration", "workload", "the candidate takes", "ratio (interval)");
    for (size_t i = 0; i < pairs->len; i++) judge_pair(table, &contest, g_array_index(pairs, Pair, i));
    report_print_table(table);
    if (contest.is_worse) puts("\nThe candidate is worse.");
    if (contest.has_gap)
        puts("\nThe comparison is incomplete: a run failed or is missing, or there is no interval.");
    if (contest.is_worse || contest.has_gap) return STATUS_FAULT_FOUND;
    puts("\nThe candidate is not shown to be worse.");
    return STATUS_CLEAN;
}

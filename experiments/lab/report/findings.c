#include "experiments/lab/report/findings.h"

#include "experiments/lab/report/phrases.h"

static void add(GArray *findings, bool is_warning, const char *lead, const char *text) {
    Finding finding = {lead, text, is_warning};
    g_array_append_val(findings, finding);
}

static const char *failures_by_outcome(const Results *results) {
    g_autoptr(Words) counts = words_new();
    for (int outcome = OUTCOME_OK + 1; outcome < OUTCOME_COUNT; outcome++) {
        size_t count = results_outcome_count(results, (Outcome)outcome);
        if (count > 0) words_add(counts, text_format("%zu %s", count, outcome_word((Outcome)outcome)));
    }
    return words_join(counts, ", ");
}

static void add_warnings(GArray *findings, const Results *results) {
    size_t made = results_run_count(results);
    size_t failed = made - results_outcome_count(results, OUTCOME_OK);
    size_t planned = plan_run_count(results->plan);
    if (failed > 0) {
        add(findings, true, text_format("%zu of %s failed", failed, text_count(made, "run")),
            text_format("%s. A point with any failed run is a gap in the tables and figures.",
                        failures_by_outcome(results)));
    }
    if (made < planned) {
        add(findings, true, "The sweep is unfinished",
            text_format("%zu of %s made. Run it again to resume.", made, text_count(planned, "run")));
    }
    if (results->machines->len > 1) {
        add(findings, true, "The runs come from different machines",
            text_format("%s.", words_join(results->machines, "; ")));
    }
    if (results->plan->invocations == 1) {
        add(findings, true, "There are no intervals",
            "one invocation cannot tell a difference from noise. Raise 'invocations'.");
    }
}

static const char *judge(const Entry *entry, const char *reference) {
    Estimate geomean = entry->geomean;
    const char *ratio = phrase_ratio(geomean);
    if (!estimate_has_value(geomean)) return text_format("%s has no result.", entry->label);
    if (!estimate_has_interval(geomean)) {
        return text_format("%s took %s× the time of %s (no interval).", entry->label, ratio, reference);
    }
    const char *verdict = "cannot be told from";
    if (geomean.low > 1) verdict = "is slower than";
    if (geomean.high < 1) verdict = "is faster than";
    return text_format("%s %s %s: %s× the time (%s).", entry->label, verdict, reference, ratio,
                       phrase_interval(geomean));
}

static void add_slice(GArray *findings, const Comparison *slice) {
    g_autoptr(Words) sentences = words_new();
    for (size_t i = 0; i < slice->entries->len; i++) {
        const Entry *entry = comparison_entry(slice, i);
        if (entry != slice->reference) words_add(sentences, judge(entry, slice->reference->label));
    }
    bool has_geomeans = estimate_has_value(slice->reference->geomean);
    const char *verdicts = has_geomeans ? words_join(sentences, " ") : "nothing can be concluded.";
    add(findings, false, phrase_title(slice), text_format("%s%s", verdicts, phrase_dropped(slice)));
}

// The lowest of many noisy values is biased low, so this names the entry and makes no claim for it.
static void add_lowest(GArray *findings, const Comparison *overall) {
    const Entry *lowest = overall->reference;
    if (!estimate_has_value(lowest->geomean)) return;
    for (size_t i = 0; i < overall->entries->len; i++) {
        const Entry *entry = comparison_entry(overall, i);
        if (entry->geomean.value < lowest->geomean.value) lowest = entry;
    }
    const char *standing = "which is the reference";
    if (lowest != overall->reference) {
        const char *interval =
            estimate_has_interval(lowest->geomean) ? phrase_interval(lowest->geomean) : "no interval";
        standing = text_format("at %s× the time of %s (%s)", phrase_ratio(lowest->geomean),
                               overall->reference->label, interval);
    }
    add(findings, false,
        text_format("All %s, heap %s", text_count(overall->entries->len, "configuration"), overall->heap),
        text_format("the lowest geomean is that of %s, %s.%s", lowest->label, standing,
                    phrase_dropped(overall)));
}

GArray *findings_of(const Analysis *analysis) {
    const Results *results = analysis->results;
    GArray *findings = g_array_new(false, false, sizeof(Finding));
    add_warnings(findings, results);
    for (size_t i = 0; i < analysis->slices->len; i++) add_slice(findings, analysis->slices->pdata[i]);
    for (size_t i = 0; i < analysis->overall->len; i++) {
        if (analysis_spans_slices(analysis, analysis->overall->pdata[i])) {
            add_lowest(findings, analysis->overall->pdata[i]);
        }
    }
    if (results_are_clean(results)) {
        add(findings, false, "No run failed",
            text_format("%s made and validated.", text_count(results_run_count(results), "run")));
    }
    if (results->left_out > 0) {
        add(findings, false, "Left out",
            text_format("%s in results.db, made for another build or another spec.",
                        text_count(results->left_out, "earlier run")));
    }
    return findings;
}

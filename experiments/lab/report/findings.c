#include "experiments/lab/report/findings.h"

#include "experiments/lab/analysis/warm_up.h"
#include "experiments/lab/report/phrases.h"

void findings_add(GArray *findings, bool is_warning, const char *lead, const char *text) {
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

static bool lacks_the_time(const Results *results, const Cell *cell) {
    return !cell_gap(cell) && cell_gap_for(cell, quantity_of(results->plan->span, "wall_ms"));
}

static bool had_not_settled(const Results *results, const Cell *cell) {
    return results->plan->span == SPAN_LAST_ITERATION && warm_up_drifts(cell);
}

// Whether some round of the cell was made on another host than that round of the workload's previous point.
static bool is_split_between_hosts(const Results *results, const Cell *cell) {
    if (cell->point == plan_point(results->plan, 0) || cell->point[-1].workload != cell->point->workload)
        return false;
    const Cell *other = results_cell(results, cell->point[-1].configuration, cell->point->workload);
    for (size_t i = 0, j = 0; i < cell->measurements->len && j < other->measurements->len;) {
        const Measurement *ours = cell_measurement(cell, i);
        const Measurement *theirs = cell_measurement(other, j);
        // Files of format 1 name no host.
        if (ours->invocation == theirs->invocation && ours->host != theirs->host && *ours->host &&
            *theirs->host)
            return true;
        i += ours->invocation <= theirs->invocation;
        j += theirs->invocation <= ours->invocation;
    }
    return false;
}

static void warn_of_cells(GArray *findings, const Results *results,
                          bool (*is_suspect)(const Results *results, const Cell *cell), const char *lead,
                          const char *advice) {
    g_autoptr(Words) workloads = words_new();
    for (size_t i = 0; i < results->plan->points->len; i++) {
        const Cell *cell = results_cell_at(results, i);
        if (is_suspect(results, cell))
            words_add_once(workloads, words_at(results->plan->workloads, cell->point->workload));
    }
    if (workloads->len > 0)
        findings_add(findings, true, lead, text_format("in %s. %s", words_join(workloads, ", "), advice));
}

GArray *findings_warnings(const Results *results) {
    GArray *findings = g_array_new(false, false, sizeof(Finding));
    size_t made = results_run_count(results);
    size_t failed = made - results_outcome_count(results, OUTCOME_OK);
    size_t planned = plan_run_count(results->plan);
    if (failed > 0) {
        findings_add(findings, true, text_format("%zu of %s failed", failed, text_count(made, "run")),
                     text_format("%s. A point with any failed run is a gap in the tables and figures.",
                                 failures_by_outcome(results)));
    }
    if (made < planned) {
        findings_add(
            findings, true, "The sweep is unfinished",
            text_format("%zu of %s made. Run it again to resume.", made, text_count(planned, "run")));
    }
    if (results->machines->len > 1) {
        findings_add(findings, true, "The runs come from different machines",
                     text_format("%s.", words_join(results->machines, "; ")));
    }
    if (results->plan->invocations == 1) {
        findings_add(findings, true, "There are no intervals",
                     "one invocation cannot tell a difference from noise. Raise 'invocations'.");
    }
    warn_of_cells(findings, results, lacks_the_time, "Some runs marked no iteration",
                  "Call cupper.probe.Journal, or set 'measure: process'.");
    warn_of_cells(findings, results, had_not_settled, "Iteration times were still drifting",
                  "Raise 'iterations'.");
    warn_of_cells(findings, results, is_split_between_hosts,
                  "Runs that are compared come from different hosts",
                  "A difference between the hosts would pass for one between configurations.");
    const char *amendment = plan_fact(results->plan, "sweep", "amended");
    if (amendment)
        findings_add(findings, true, "This is not the sweep that the spec describes",
                     text_format("it is %s.", amendment));
    return findings;
}

// The order of the handlers alone has moved an interpreter by this much, and one binary cannot show that.
static const double LAYOUT_EFFECT = 1.02;

// For an entry whose interval, if it has one, leaves out 1.
static const char *judge(const Comparison *slice, const Entry *entry) {
    const char *reference = slice->reference->label;
    Estimate geomean = entry->geomean;
    const char *ratio = phrase_ratio(geomean);
    if (!estimate_has_value(geomean)) return text_format("%s has no result.", entry->label);
    if (!estimate_has_interval(geomean)) {
        return text_format("%s took %s× the time of %s (no interval).", entry->label, ratio, reference);
    }
    const char *verdict = geomean.low > 1 ? "is slower than" : "is faster than";
    if (g_str_equal(slice->subject, "dispatch") && geomean.low < LAYOUT_EFFECT &&
        geomean.high > 1 / LAYOUT_EFFECT) {
        verdict = "differs by no more than code layout could explain from";
    }
    return text_format("%s %s %s: %s× the time (%s).", entry->label, verdict, reference, ratio,
                       phrase_interval(geomean));
}

static void add_slice(GArray *findings, const Comparison *slice) {
    g_autoptr(Words) sentences = words_new();
    g_autoptr(Words) alike = words_new();
    for (size_t i = 0; i < slice->entries->len; i++) {
        const Entry *entry = comparison_entry(slice, i);
        if (entry == slice->reference) continue;
        if (entry->geomean.low <= 1 && entry->geomean.high >= 1) {
            words_add(alike, text_format("%s, at %s× the time (%s)", entry->label,
                                         phrase_ratio(entry->geomean), phrase_interval(entry->geomean)));
        } else {
            words_add(sentences, judge(slice, entry));
        }
    }
    if (alike->len > 0)
        words_add(sentences, text_format("These cannot be told from %s: %s.", slice->reference->label,
                                         words_join(alike, "; ")));
    bool has_geomeans = estimate_has_value(slice->reference->geomean);
    const char *verdicts = has_geomeans ? words_join(sentences, " ") : "nothing can be concluded.";
    findings_add(findings, false, phrase_title(slice),
                 text_format("%s%s", verdicts, phrase_dropped(slice->results->plan, slice->dropped)));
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
    findings_add(
        findings, false,
        text_format("All %s, heap %s", text_count(overall->entries->len, "configuration"), overall->heap),
        text_format("the lowest geomean is that of %s, %s.%s", lowest->label, standing,
                    phrase_dropped(overall->results->plan, overall->dropped)));
}

void findings_add_results(GArray *findings, const Analysis *analysis) {
    const Results *results = analysis->results;
    for (size_t i = 0; i < analysis->slices->len; i++) {
        if (analysis_is_prominent(analysis, analysis->slices->pdata[i]))
            add_slice(findings, analysis->slices->pdata[i]);
    }
    for (size_t i = 0; i < analysis->overall->len; i++) {
        if (analysis_spans_slices(analysis, analysis->overall->pdata[i]) &&
            analysis_is_prominent(analysis, analysis->overall->pdata[i])) {
            add_lowest(findings, analysis->overall->pdata[i]);
        }
    }
    if (results_are_clean(results)) {
        findings_add(findings, false, "No run failed",
                     text_format("%s made and validated.", text_count(results_run_count(results), "run")));
    }
    if (results->left_out > 0) {
        findings_add(findings, false, "Left out",
                     text_format("%s in results.db, made for another build or another spec.",
                                 text_count(results->left_out, "earlier run")));
    }
}

#include "experiments/lab/report/phrases.h"

const char *phrase_number(double value) {
    if (value == 0 || isnan(value)) return value == 0 ? "0" : "";
    int decimals = 2 - (int)floor(log10(fabs(value)));
    return text_format("%.*f", CLAMP(decimals, 0, 6), value);
}

const char *phrase_ratio(Estimate ratio) {
    return text_format("%.3f", ratio.value);
}

const char *phrase_interval(Estimate ratio) {
    return text_format("%.3f to %.3f", ratio.low, ratio.high);
}

const char *phrase_estimate(Estimate ratio) {
    return text_format("%s (%s)", phrase_ratio(ratio),
                       estimate_has_interval(ratio) ? phrase_interval(ratio) : "no interval");
}

const char *phrase_span(const Plan *plan) {
    return plan->span == SPAN_PROCESS ? "the whole process" : "the last iteration";
}

const char *phrase_margin(Estimate estimate) {
    if (!estimate_has_interval(estimate) || estimate.value == 0) return "";
    double percent =
        100 * MAX(estimate.high - estimate.value, estimate.value - estimate.low) / estimate.value;
    return text_format("±%.*f%%", percent < 9.95 ? 1 : 0, percent);
}

const char *phrase_intervals(const Plan *plan, const char *explanation) {
    return plan->invocations > 1 ? explanation : "With one invocation there are no intervals.";
}

const char *phrase_title(const Comparison *comparison) {
    return comparison->heap ? text_format("%s, heap %s", comparison->subject, comparison->heap)
                            : comparison->subject;
}

const char *phrase_dropped(const Plan *plan, const Words *dropped) {
    if (dropped->len == 0) return "";
    if (dropped->len == plan->workloads->len) {
        return " There is no geomean, because no workload has a value in every configuration.";
    }
    return text_format(" The geomean leaves out %s, where some configuration has no value.",
                       words_join(dropped, ", "));
}

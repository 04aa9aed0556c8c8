#include "experiments/lab/run/forecast.h"

#include "experiments/lab/base/error.h"
#include "experiments/lab/base/memory.h"
#include "experiments/lab/base/units.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics.h>
#include <math.h>

enum { PILOT_RUNS = 3, FEWEST_INVOCATIONS = 3 };

static bool pilot_run(const Sweep *sweep, const Point *point, uint32_t invocation, Recalled *run,
                      GError **error) {
    Job job = sweep_job(sweep, point);
    job.is_timed = false;
    job.is_pilot = true;
    if (bench_recall(&sweep->bench, &job, invocation, run)) return true;
    g_auto(Measurement) made = {0};
    if (!bench_run(&sweep->bench, &job, invocation, &made, error)) return false;
    *run = (Recalled){.outcome = made.outcome, .wall_ms = made.values[METRIC_WALL_MS]};
    lab_say("pilot: %s, %s, heap %s: %s", job.subject->workload->name, job.configuration->label,
            job.configuration->heap,
            made.outcome == OUTCOME_OK ? text_format("%.0f ms", run->wall_ms)
                                       : text_format("%s: %s", outcome_word(made.outcome), made.detail));
    return true;
}

// The reference at the last heap, or else the workload's last point. NULL if it has none.
static const Point *anchor_of(const Plan *plan, size_t workload) {
    const Point *anchor = NULL;
    for (size_t i = 0; i < plan->points->len; i++) {
        const Point *point = plan_point(plan, i);
        if (point->workload != workload) continue;
        if (!anchor || plan_configuration(plan, point->configuration)->is_reference ||
            !plan_configuration(plan, anchor->configuration)->is_reference)
            anchor = point;
    }
    return anchor;
}

static bool time_anchor(const Sweep *sweep, size_t workload, double *mean_ms, double *variation,
                        GError **error) {
    const Point *anchor = anchor_of(sweep->plan, workload);
    *mean_ms = *variation = NAN;
    if (!anchor) return true;
    double times[PILOT_RUNS];
    for (uint32_t i = 0; i < PILOT_RUNS; i++) {
        Recalled run;
        if (!pilot_run(sweep, anchor, i + 1, &run, error)) return false;
        if (run.outcome != OUTCOME_OK) {
            return lab_fail(error, "the pilot of %s ended in %s, so nothing can be foreseen",
                            words_at(sweep->plan->workloads, workload), outcome_word(run.outcome));
        }
        times[i] = run.wall_ms;
    }
    *mean_ms = gsl_stats_mean(times, 1, PILOT_RUNS);
    *variation = gsl_stats_sd(times, 1, PILOT_RUNS) / *mean_ms;
    return true;
}

// Adds one configuration's share of a round. It is taken to slow every workload alike.
static bool add_configuration(Forecast *forecast, const Sweep *sweep, size_t configuration,
                              const double *anchor_ms, GError **error) {
    const Plan *plan = sweep->plan;
    const Point *quickest = NULL;
    for (size_t i = 0; i < plan->points->len; i++) {
        const Point *point = plan_point(plan, i);
        if (point->configuration == configuration &&
            (!quickest || anchor_ms[point->workload] < anchor_ms[quickest->workload]))
            quickest = point;
    }
    if (!quickest) return true;
    Recalled run = {.outcome = OUTCOME_OK, .wall_ms = anchor_ms[quickest->workload]};
    if (quickest != anchor_of(plan, quickest->workload) && !pilot_run(sweep, quickest, 1, &run, error))
        return false;
    forecast->failed_configurations += run.outcome != OUTCOME_OK;
    double factor = run.outcome == OUTCOME_OK ? run.wall_ms / anchor_ms[quickest->workload] : 1;
    if (run.outcome == OUTCOME_TIMEOUT) factor = INFINITY;
    for (size_t i = 0; i < plan->points->len; i++) {
        const Point *point = plan_point(plan, i);
        if (point->configuration != configuration) continue;
        double seconds = fmin(factor * anchor_ms[point->workload] / 1e3, sweep->bench.spec->timeout_seconds);
        g_array_index(forecast->workloads, WorkloadForecast, point->workload).seconds += seconds;
        forecast->round_seconds += seconds;
    }
    return true;
}

Forecast *forecast_new(const Sweep *sweep, GError **error) {
    const Plan *plan = sweep->plan;
    g_autoptr(Forecast) forecast = memory_scoped(1, sizeof *forecast);
    forecast->workloads = g_array_new(false, false, sizeof(WorkloadForecast));
    g_autofree double *anchor_ms = memory_scoped(plan->workloads->len, sizeof(double));
    for (size_t w = 0; w < plan->workloads->len; w++) {
        WorkloadForecast workload = {0};
        if (!time_anchor(sweep, w, &anchor_ms[w], &workload.variation, error)) return NULL;
        g_array_append_val(forecast->workloads, workload);
    }
    for (size_t i = 0; i < plan->configurations->len; i++) {
        if (!add_configuration(forecast, sweep, i, anchor_ms, error)) return NULL;
    }
    return g_steal_pointer(&forecast);
}

double forecast_margin(const Forecast *forecast, size_t workload, uint32_t invocations) {
    double variance = 0;
    double count = 0;
    for (size_t w = 0; w < forecast->workloads->len; w++) {
        double variation = g_array_index(forecast->workloads, WorkloadForecast, w).variation;
        if ((w != workload && workload < forecast->workloads->len) || isnan(variation)) continue;
        variance += 2 * variation * variation / invocations;
        count++;
    }
    if (invocations < 2 || count == 0) return NAN;
    return expm1(gsl_cdf_tdist_Qinv(0.025, 2 * (invocations - 1.0) * count) * sqrt(variance) / count);
}

bool forecast_fit(Sweep *sweep, Spec *spec, double budget_seconds, GError **error) {
    g_autoptr(Forecast) forecast = forecast_new(sweep, error);
    if (!forecast) return false;
    uint32_t affordable = (uint32_t)fmin(spec->invocations, floor(budget_seconds / forecast->round_seconds));
    uint32_t fewest = MIN(spec->invocations, FEWEST_INVOCATIONS);
    if (affordable >= fewest) {
        if (affordable < spec->invocations)
            spec_amend(spec, text_format("cut to %u invocations to fit the budget", affordable));
        spec->invocations = affordable;
        return sweep_lay_out(sweep, error);
    }
    if (spec->design == DESIGN_ONE_AT_A_TIME) {
        return lab_fail(
            error,
            "even %s, one axis at a time, would take %s; raise the budget, or list fewer workloads or heaps",
            text_count(fewest, "invocation"), units_format_duration(fewest * forecast->round_seconds));
    }
    spec->design = DESIGN_ONE_AT_A_TIME;
    spec_amend(spec, "cut to one axis at a time to fit the budget");
    return sweep_lay_out(sweep, error) && forecast_fit(sweep, spec, budget_seconds, error);
}

void forecast_free(Forecast *forecast) {
    g_array_unref(forecast->workloads);
    g_free(forecast);
}

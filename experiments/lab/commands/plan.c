// `plan`: says what a sweep will cost and what it will be able to tell apart.

#include "experiments/lab/base/units.h"
#include "experiments/lab/commands/command.h"
#include "experiments/lab/report/report.h"
#include "experiments/lab/run/forecast.h"
#include "experiments/lab/run/rounds.h"

#include <math.h>
#include <stdio.h>

static Table *forecast_table(const Plan *plan, const Forecast *forecast) {
    Table *table = table_new(text_format("The forecast for %s", plan->name),
                             "The margin is that of the 95% interval of a ratio of process times between two "
                             "configurations. It rests on "
                             "three runs of each workload, so it is rough.",
                             1);
    WORDS_ADD(table->headings, "workload", "time", "margin");
    for (size_t w = 0; w <= plan->workloads->len; w++) {
        bool is_total = w == plan->workloads->len;
        double seconds = is_total ? forecast->round_seconds
                                  : g_array_index(forecast->workloads, WorkloadForecast, w).seconds;
        double margin = forecast_margin(forecast, w, plan->invocations);
        table_add_text(table, is_total ? "all (geomean)" : words_at(plan->workloads, w));
        table_add_text(table, units_format_duration(seconds * plan->invocations));
        table_add_text(table, isnan(margin) ? "none" : text_format("±%.1f%%", 100 * margin));
    }
    return table;
}

Status command_plan(const Arguments *arguments, GError **error) {
    g_auto(Study) study = {0};
    if (!study_begin(&study, arguments, error) || !study_open(&study, arguments, error) ||
        !study_lay_out(&study, error))
        return STATUS_CANNOT_PROCEED;
    g_autoptr(Forecast) forecast = forecast_new(study.sweep, error);
    if (!forecast) return STATUS_CANNOT_PROCEED;
    const Plan *plan = study.sweep->plan;
    g_autoptr(GArray) missing = rounds_missing(study.sweep, (Shard){0});
    report_print_table(forecast_table(plan, forecast));
    printf("\n%s (%s, %s, %s), %.2f hours; %u still to make.\n", text_count(plan_run_count(plan), "run"),
           text_count(plan->workloads->len, "workload"),
           text_count(plan->configurations->len, "configuration"),
           text_count(plan->invocations, "invocation"), forecast->round_seconds * plan->invocations / 3600,
           missing->len);
    if (study.spec->amendment) printf("This is %s; give 'run' the same options.\n", study.spec->amendment);
    if (forecast->failed_configurations == 0) return STATUS_CLEAN;
    printf("%s failed in the pilot.\n", text_count(forecast->failed_configurations, "configuration"));
    return STATUS_FAULT_FOUND;
}

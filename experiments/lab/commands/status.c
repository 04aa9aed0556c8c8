// `status`: how far the sweep in a folder has come. It writes nothing.

#include "experiments/lab/base/memory.h"
#include "experiments/lab/base/units.h"
#include "experiments/lab/commands/command.h"
#include "experiments/lab/report/report.h"
#include "experiments/lab/report/tables.h"
#include "experiments/lab/run/slurm.h"
#include "experiments/lab/store/plan_store.h"
#include "experiments/lab/store/results_store.h"
#include "experiments/lab/store/schema.h"

#include <math.h>
#include <stdio.h>

enum { MOST_FAILURE_ROWS = 20 };

// A point with no time yet is taken to be like the others of its workload, or else like any other.
static double seconds_left(const Results *results) {
    const Plan *plan = results->plan;
    size_t all = plan->workloads->len;
    g_autofree struct {
        double ms, runs;
    } *totals = memory_scoped(all + 1, sizeof *totals);
    g_autofree double *means = memory_scoped(plan->points->len, sizeof(double));
    for (size_t i = 0; i < plan->points->len; i++) {
        const Cell *cell = results_cell_at(results, i);
        g_autoptr(GArray) times = cell_values(cell, quantity_of(SPAN_PROCESS, "wall_ms"));
        means[i] = times->len > 0 ? student_mean(&g_array_index(times, double, 0), times->len).value : NAN;
        if (times->len == 0) continue;
        totals[cell->point->workload].ms += means[i];
        totals[cell->point->workload].runs++;
        totals[all].ms += means[i];
        totals[all].runs++;
    }
    double left_ms = 0;
    for (size_t i = 0; i < plan->points->len; i++) {
        const Cell *cell = results_cell_at(results, i);
        size_t like = totals[cell->point->workload].runs > 0 ? cell->point->workload : all;
        left_ms += (isnan(means[i]) ? totals[like].ms / totals[like].runs : means[i]) *
                   (plan->invocations - cell->measurements->len);
    }
    return left_ms / 1e3;
}

Status command_status(const Arguments *arguments, GError **error) {
    const char *directory = words_at(arguments->operands, 0);
    g_autoptr(Database) database = schema_open_to_read(directory, error);
    if (!database) return STATUS_CANNOT_PROCEED;
    bool is_busy = folder_is_busy(directory);
    if (is_busy && !plan_store_has_plan(database)) {
        puts("A lab is preparing a sweep here: it is making a pilot, or looking for expected outputs or "
             "minimum heaps.");
        return STATUS_FAULT_FOUND;
    }
    g_autoptr(Results) results = results_store_read(database, METRICS_ONLY, error);
    if (!results) return STATUS_CANNOT_PROCEED;
    size_t made = results_run_count(results);
    size_t planned = plan_run_count(results->plan);
    const char *state = made == planned ? "finished" : "stopped; 'run' resumes it";
    printf("%s: %s\n%zu of %s made, %zu failed\n", results->plan->name, is_busy ? "running" : state, made,
           text_count(planned, "run"), made - results_outcome_count(results, OUTCOME_OK));
    double left = seconds_left(results);
    if (made < planned && !isnan(left)) printf("about %s left on one machine\n", units_format_duration(left));
    if (slurm_has_shards(directory))
        puts("Slurm tasks hold runs that are not counted here until 'run' has collected them.");
    if (results_have_failures(results)) report_print_table(tables_failures(results, MOST_FAILURE_ROWS));
    return results_are_clean(results) ? STATUS_CLEAN : STATUS_FAULT_FOUND;
}

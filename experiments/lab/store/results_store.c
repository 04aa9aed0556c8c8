#include "experiments/lab/store/results_store.h"

#include "experiments/lab/store/plan_store.h"
#include "experiments/lab/store/schema.h"

enum { STDERR_SHOWN = 2000 };

static void load_failure(Database *database, Cell *cell, uint32_t invocation) {
    g_autoptr(Rows) rows = database_query(
        database, "SELECT command, substr(stderr, -?) FROM transcripts WHERE identity = ? AND invocation = ?",
        SQL_VALUES(sql_integer(STDERR_SHOWN), sql_text(cell->point->identity), sql_integer(invocation)));
    bool found = database_next(database, rows);
    cell->failed_command = found ? row_text(rows, 0) : "";
    cell->failed_stderr = found ? row_text(rows, 1) : "";
}

static void load_measurements(Database *database, Results *results) {
    enum { POINT, MACHINE, INVOCATION, OUTCOME, DETAIL, FIRST_METRIC };
    const char *sql = text_format(
        "SELECT point, machine, invocation, outcome, detail%s FROM runs ORDER BY point, invocation",
        schema_metric_columns(", ", ""));
    g_autoptr(Rows) rows = database_query(database, sql, SQL_NO_VALUES);
    while (database_next(database, rows)) {
        Measurement run = {.invocation = (uint32_t)row_integer(rows, INVOCATION),
                           .detail = row_text(rows, DETAIL)};
        for (int i = 0; i < METRIC_COUNT; i++) run.values[i] = row_real(rows, FIRST_METRIC + i);
        if (!outcome_parse(row_text(rows, OUTCOME), &run.outcome) ||
            (run.outcome == OUTCOME_OK && !(run.values[METRIC_WALL_MS] > 0))) {
            database_refuse(database, "the table of measurements is damaged");
        }
        const Point *point = plan_point(results->plan, row_integer(rows, POINT));
        Cell *cell = results_cell(results, point->configuration, point->workload);
        g_array_append_val(cell->measurements, run);
        if (run.outcome != OUTCOME_OK && !cell->failed_command) load_failure(database, cell, run.invocation);
        const char *machine = row_text(rows, MACHINE);
        if (!words_contain(results->machines, machine)) words_add(results->machines, machine);
    }
}

// These facts are known only once something has run.
static void load_run_facts(Database *database, Plan *plan) {
    g_autoptr(Rows) build = database_query(database,
                                           "SELECT key, value FROM json_each((SELECT stats FROM runs JOIN "
                                           "transcripts USING (identity, invocation) "
                                           "WHERE outcome = 'ok' AND stats IS NOT NULL LIMIT 1), '$.build')",
                                           SQL_NO_VALUES);
    while (database_next(database, build)) {
        plan_add_fact(plan, "cupper build", row_text(build, 0), row_text(build, 1));
    }

    g_autoptr(Rows) span = database_query(
        database,
        "SELECT min(ended_at), max(ended_at), avg(load), max(load) FROM runs HAVING count(load) > 0",
        SQL_NO_VALUES);
    if (!database_next(database, span)) return;
    plan_add_fact(plan, "runs", "made", text_format("%s to %s", row_text(span, 0), row_text(span, 1)));
    plan_add_fact(plan, "runs", "load average",
                  text_format("mean %.2f, highest %.2f", row_real(span, 2), row_real(span, 3)));
}

static Results *load(Database *database, GError **error) {
    Plan *plan = plan_store_load(database, error);
    if (!plan) return NULL;
    g_autoptr(Results) results = results_new(plan);
    load_measurements(database, results);
    load_run_facts(database, plan);
    int64_t timed =
        database_integer(database, "SELECT count(*) FROM measurements WHERE is_timed", SQL_NO_VALUES);
    results->left_out = (size_t)timed - results_run_count(results);
    return database_check(database, error) ? g_steal_pointer(&results) : NULL;
}

Results *results_store_load(const char *directory, GError **error) {
    Database *database = schema_open_to_read(directory, error);
    if (!database) return NULL;
    Results *results = load(database, error);
    database_close(database);
    return results;
}

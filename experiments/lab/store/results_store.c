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

static void load_measurements(Database *database, Results *results, Depth depth) {
    enum { POINT, MACHINE, HOST, INVOCATION, OUTCOME, DETAIL, READINGS, FIRST_METRIC };
    // The joins are forced into this order, in which the rows come sorted and need no buffer.
    const char *sql = text_format(
        "SELECT p.id, machine, host, m.invocation, outcome, detail, %s%s FROM points p "
        "CROSS JOIN measurements m USING (identity) LEFT JOIN readings USING (identity, invocation) "
        "WHERE m.invocation <= (SELECT invocations FROM sweep) ORDER BY p.id, m.invocation",
        depth == WITH_READINGS ? "json" : "NULL", schema_metric_columns(", ", ""));
    g_autoptr(Rows) rows = database_query(database, sql, SQL_NO_VALUES);
    while (database_next(database, rows)) {
        Measurement run = {.invocation = (uint32_t)row_integer(rows, INVOCATION),
                           .detail = row_text(rows, DETAIL),
                           .host = row_text(rows, HOST)};
        const char *readings = row_borrowed_text(rows, READINGS);
        if (*readings && !measurement_load_readings(&run, readings))
            database_refuse(database, "the table of readings is damaged");
        for (int i = 0; i < METRIC_COUNT; i++) run.values[i] = row_real(rows, FIRST_METRIC + i);
        if (!outcome_parse(row_text(rows, OUTCOME), &run.outcome) ||
            (run.outcome == OUTCOME_OK && !(run.values[METRIC_WALL_MS] > 0))) {
            database_refuse(database, "the table of measurements is damaged");
        }
        Cell *cell = results_cell_at(results, row_integer(rows, POINT));
        g_array_append_val(cell->measurements, run);
        if (run.outcome != OUTCOME_OK && !cell->failed_command) load_failure(database, cell, run.invocation);
        const char *machine = row_text(rows, MACHINE);
        words_add_once(results->machines, machine);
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

Results *results_store_read(Database *database, Depth depth, GError **error) {
    Plan *plan = plan_store_load(database, error);
    if (!plan) return NULL;
    g_autoptr(Results) results = results_new(plan);
    load_measurements(database, results, depth);
    load_run_facts(database, plan);
    int64_t timed =
        database_integer(database, "SELECT count(*) FROM measurements WHERE is_timed", SQL_NO_VALUES);
    results->left_out = (size_t)timed - results_run_count(results);
    return database_check(database, error) ? g_steal_pointer(&results) : NULL;
}

Results *results_store_load(const char *directory, Depth depth, GError **error) {
    g_autoptr(Database) database = schema_open_to_read(directory, error);
    return database ? results_store_read(database, depth, error) : NULL;
}

#include "experiments/lab/store/record.h"

#include "experiments/lab/base/text.h"
#include "experiments/lab/store/schema.h"

static void insert_measurement(Database *database, const Measurement *measurement,
                               const Transcript *transcript) {
    enum { FIXED_COLUMNS = 9 };
    SqlValue values[FIXED_COLUMNS + METRIC_COUNT] = {
        sql_text(transcript->identity),
        sql_integer(measurement->invocation),
        sql_integer(transcript->is_timed),
        sql_text(transcript->machine),
        sql_real(transcript->load),
        sql_real(transcript->timeout_seconds),
        sql_text(outcome_word(measurement->outcome)),
        sql_text(measurement->detail),
        sql_text(g_get_host_name()),
    };
    for (size_t i = 0; i < METRIC_COUNT; i++) values[FIXED_COLUMNS + i] = sql_real(measurement->values[i]);
    const char *sql =
        text_format("INSERT OR REPLACE INTO measurements (identity, invocation, is_timed, machine, load, "
                    "timeout_s, outcome, detail, host%s) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?%s)",
                    schema_metric_columns(", ", ""), schema_metric_columns(", :", ""));
    database_execute(database, sql, values, G_N_ELEMENTS(values));
}

bool record_run(Database *database, const Measurement *measurement, const Transcript *transcript,
                GError **error) {
    database_script(database, "BEGIN IMMEDIATE");
    insert_measurement(database, measurement, transcript);
    g_autofree char *readings = measurement_dump_readings(measurement);
    database_execute(
        database, "INSERT OR REPLACE INTO readings VALUES (?, ?, ?)",
        SQL_VALUES(sql_text(transcript->identity), sql_integer(measurement->invocation), sql_text(readings)));
    database_execute(database, "INSERT OR REPLACE INTO transcripts VALUES (?, ?, ?, ?, ?, ?, ?)",
                     SQL_VALUES(sql_text(transcript->identity), sql_integer(measurement->invocation),
                                sql_text(transcript->command), sql_text(transcript->directory),
                                sql_text(transcript->stdout_tail), sql_text(transcript->stderr_tail),
                                sql_text(transcript->stats)));
    database_script(database, "COMMIT");
    return database_check(database, error);
}

bool record_find(Database *database, const char *identity, uint32_t invocation, double timeout_seconds,
                 Recalled *run) {
    g_autoptr(Rows) rows = database_query(
        database,
        "SELECT outcome, timeout_s, wall_ms, host FROM measurements WHERE identity = ? AND invocation = ?",
        SQL_VALUES(sql_text(identity), sql_integer(invocation)));
    if (!database_next(database, rows) || !outcome_parse(row_text(rows, 0), &run->outcome)) return false;
    run->wall_ms = row_real(rows, 2);
    run->host = row_text(rows, 3);
    return run->outcome != OUTCOME_TIMEOUT || row_real(rows, 1) >= timeout_seconds;
}

bool record_find_transcript(Database *database, const char *identity, uint32_t invocation,
                            Transcript *transcript) {
    g_autoptr(Rows) rows =
        database_query(database,
                       "SELECT machine, load, timeout_s, command, directory, stdout, stderr, stats "
                       "FROM measurements JOIN transcripts USING (identity, invocation) WHERE identity = ? "
                       "AND invocation = ?",
                       SQL_VALUES(sql_text(identity), sql_integer(invocation)));
    if (!database_next(database, rows)) return false;
    *transcript = (Transcript){
        .identity = identity,
        .machine = row_text(rows, 0),
        .load = row_real(rows, 1),
        .timeout_seconds = row_real(rows, 2),
        .command = row_text(rows, 3),
        .directory = row_text(rows, 4),
        .stdout_tail = row_text(rows, 5),
        .stderr_tail = row_text(rows, 6),
        .stats = row_text(rows, 7),
    };
    return true;
}

bool record_find_heap_search(Database *database, const char *workload, const char *gc,
                             HeapSearchRecord *search) {
    g_autoptr(Rows) rows =
        database_query(database, "SELECT identity, bytes FROM heap_searches WHERE workload = ? AND gc = ?",
                       SQL_VALUES(sql_text(workload), sql_text(gc)));
    if (!database_next(database, rows)) return false;
    *search = (HeapSearchRecord){row_text(rows, 0), row_integer(rows, 1)};
    return true;
}

bool record_heap_search(Database *database, const char *workload, const char *gc, HeapSearchRecord search,
                        GError **error) {
    database_execute(
        database, "INSERT OR REPLACE INTO heap_searches VALUES (?, ?, ?, ?)",
        SQL_VALUES(sql_text(workload), sql_text(gc), sql_text(search.identity), sql_integer(search.bytes)));
    return database_check(database, error);
}

GBytes *record_find_expected_output(Database *database, const char *identity) {
    g_autoptr(Rows) rows = database_query(database, "SELECT stdout FROM expected_outputs WHERE identity = ?",
                                          SQL_VALUES(sql_text(identity)));
    return database_next(database, rows) ? row_blob(rows, 0) : NULL;
}

bool record_expected_output(Database *database, const char *identity, GBytes *output, GError **error) {
    database_execute(database, "INSERT OR REPLACE INTO expected_outputs VALUES (?, ?)",
                     SQL_VALUES(sql_text(identity), sql_blob(output)));
    return database_check(database, error);
}

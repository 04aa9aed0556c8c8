#include "experiments/lab/store/transfer.h"

#include "experiments/lab/base/memory.h"
#include "experiments/lab/base/text.h"

enum { IDENTITY, INVOCATION, IS_TIMED, ENDED_AT, HOST };

static Rows *runs_to_copy(Database *source, TransferKind kind) {
    static const char *const conditions[] = {
        [TRANSFER_SEED] = "",
        [TRANSFER_SHARD] = "JOIN transcripts USING (identity, invocation)",
        [TRANSFER_MERGE] = ("WHERE NOT is_timed OR identity IN (SELECT identity FROM points) "
                            "AND invocation <= (SELECT invocations FROM sweep)"),
    };
    const char *sql = "SELECT identity, invocation, is_timed, ended_at, host FROM measurements";
    return database_query(source, text_format("%s %s", sql, conditions[kind]), SQL_NO_VALUES);
}

// The round in which the target has this very run, or 0.
static uint32_t round_of(Database *target, Rows *run) {
    return (uint32_t)database_integer(
        target, "SELECT invocation FROM measurements WHERE identity = ? AND ended_at = ? AND host = ?",
        SQL_VALUES(row_value(run, IDENTITY), row_value(run, ENDED_AT), row_value(run, HOST)));
}

static bool is_taken(Database *target, Rows *run) {
    return database_integer(target, "SELECT 1 FROM measurements WHERE identity = ? AND invocation = ?",
                            SQL_VALUES(row_value(run, IDENTITY), row_value(run, INVOCATION)));
}

static uint32_t shift_for_merge(Database *source, Database *target, uint32_t rounds) {
    uint32_t first_new = UINT32_MAX;
    bool collides = false;
    g_autoptr(Rows) run = runs_to_copy(source, TRANSFER_MERGE);
    while (database_next(source, run)) {
        if (!row_integer(run, IS_TIMED) || round_of(target, run)) continue;
        first_new = MIN(first_new, (uint32_t)row_integer(run, INVOCATION));
        collides |= is_taken(target, run);
    }
    return collides && first_new <= rounds ? rounds + 1 - first_new : 0;
}

// Copies the rows that a query finds. If `round` is not 0 it replaces the second column.
static void copy_rows(Database *source, Database *target, const char *table, const char *condition,
                      const SqlValue *keys, size_t key_count, uint32_t round) {
    g_autoptr(Rows) rows =
        database_query(source, text_format("SELECT * FROM %s %s", table, condition), keys, key_count);
    while (database_next(source, rows)) {
        size_t count = (size_t)sqlite3_column_count(rows);
        g_autofree SqlValue *values = memory_scoped(count, sizeof(SqlValue));
        g_autoptr(GString) sql = g_string_new(NULL);
        g_string_printf(sql, "INSERT OR REPLACE INTO %s VALUES (", table);
        for (size_t i = 0; i < count; i++) {
            values[i] = i == INVOCATION && round ? sql_integer(round) : row_value(rows, (int)i);
            g_string_append(sql, i + 1 < count ? "?, " : "?)");
        }
        database_execute(target, sql->str, values, count);
    }
}

static void copy_run(Database *source, Database *target, TransferKind kind, Rows *run, uint32_t round) {
    static const char *const tables[] = {"measurements", "readings", "transcripts"};
    for (size_t i = 0; i < (kind == TRANSFER_SEED ? 1 : G_N_ELEMENTS(tables)); i++) {
        copy_rows(source, target, tables[i], "WHERE identity = ? AND invocation = ?",
                  SQL_VALUES(row_value(run, IDENTITY), row_value(run, INVOCATION)), round);
    }
}

bool transfer_runs(Database *source, Database *target, TransferKind kind, uint32_t rounds, Transferred *done,
                   GError **error) {
    *done = (Transferred){0};
    database_script(target, "BEGIN IMMEDIATE");
    uint32_t shift = kind == TRANSFER_MERGE ? shift_for_merge(source, target, rounds) : 0;
    g_autoptr(Rows) run = runs_to_copy(source, kind);
    while (database_next(source, run)) {
        bool is_timed = row_integer(run, IS_TIMED) != 0;
        uint32_t round = round_of(target, run);
        // A shard that is started again keeps what it made before.
        if (round == 0 && !(kind == TRANSFER_SEED && is_taken(target, run))) {
            round = (uint32_t)row_integer(run, INVOCATION) + (is_timed ? shift : 0);
            copy_run(source, target, kind, run, round);
            done->copied += is_timed;
        }
        if (is_timed) done->last_round = MAX(done->last_round, round);
    }
    copy_rows(source, target, "expected_outputs", "", SQL_NO_VALUES, 0);
    copy_rows(source, target, "heap_searches", "", SQL_NO_VALUES, 0);
    if (!database_check(source, error)) return false;
    database_script(target, "COMMIT");
    return database_check(target, error);
}

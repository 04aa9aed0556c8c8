#include "experiments/lab/store/schema.h"

#include "experiments/lab/base/files.h"
#include "experiments/lab/base/text.h"
#include "experiments/lab/model/measurement.h"
#include "experiments/lab/model/modules.h"
#include "experiments/lab/model/stats_file.h"

enum { APPLICATION_ID = 0x4375704c /* "CupL" */, FORMAT_VERSION = 2 };

// A new file is made in format 1 and then upgraded, so that it cannot differ from an old one.

// Each `run` replaces the contents of these tables.
static const char plan_tables[] =
    "CREATE TABLE sweep (name TEXT NOT NULL, spec TEXT NOT NULL, seed INTEGER NOT NULL,\n"
    "  invocations INTEGER NOT NULL);\n"
    "CREATE TABLE axes (id INTEGER PRIMARY KEY, name TEXT NOT NULL);\n"
    "CREATE TABLE workloads (id INTEGER PRIMARY KEY, name TEXT NOT NULL);\n"
    "CREATE TABLE configurations (id INTEGER PRIMARY KEY, vm TEXT NOT NULL, label TEXT NOT NULL,\n"
    "  heap TEXT NOT NULL, is_reference INTEGER NOT NULL);\n"
    "CREATE TABLE levels (configuration INTEGER NOT NULL, axis INTEGER NOT NULL, value TEXT NOT NULL,\n"
    "  PRIMARY KEY (configuration, axis));\n"
    "CREATE TABLE points (id INTEGER PRIMARY KEY, identity TEXT NOT NULL UNIQUE,\n"
    "  workload INTEGER NOT NULL, configuration INTEGER NOT NULL, heap_bytes INTEGER);\n"
    "CREATE TABLE facts (section TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL);\n"
    "CREATE TABLE minimum_heaps (workload TEXT NOT NULL, gc TEXT NOT NULL, bytes INTEGER NOT NULL,\n"
    "  is_exact INTEGER NOT NULL);\n";

// These keep what every plan of the folder has measured. The bulky text is apart from the numbers, so
// that a report reads little.
#define RECORD_TABLES                                                                                 \
    "CREATE TABLE measurements (identity TEXT NOT NULL, invocation INTEGER NOT NULL,\n"               \
    "  is_timed INTEGER NOT NULL, machine TEXT NOT NULL, load REAL, timeout_s REAL NOT NULL,\n"       \
    "  ended_at TEXT NOT NULL DEFAULT (strftime('%%Y-%%m-%%dT%%H:%%M:%%fZ')),\n"                      \
    "  outcome TEXT NOT NULL, detail TEXT NOT NULL%s,\n"                                              \
    "  PRIMARY KEY (identity, invocation));\n"                                                        \
    "CREATE TABLE transcripts (identity TEXT NOT NULL, invocation INTEGER NOT NULL,\n"                \
    "  command TEXT NOT NULL, directory TEXT NOT NULL, stdout TEXT NOT NULL, stderr TEXT NOT NULL,\n" \
    "  stats TEXT, PRIMARY KEY (identity, invocation));\n"                                            \
    "CREATE TABLE expected_outputs (identity TEXT PRIMARY KEY, stdout BLOB NOT NULL);\n"

static const char additions_of_format_2[] =
    "ALTER TABLE sweep ADD COLUMN measure TEXT NOT NULL DEFAULT 'process';\n"
    "ALTER TABLE measurements ADD COLUMN host TEXT NOT NULL DEFAULT '';\n"
    "CREATE INDEX measurements_by_end ON measurements (identity, ended_at);\n"
    "CREATE TABLE files (path TEXT NOT NULL, digest TEXT NOT NULL);\n"
    "CREATE TABLE readings (identity TEXT NOT NULL, invocation INTEGER NOT NULL, json TEXT NOT NULL,\n"
    "  PRIMARY KEY (identity, invocation));\n"
    "CREATE TABLE heap_searches (workload TEXT NOT NULL, gc TEXT NOT NULL, identity TEXT NOT NULL,\n"
    "  bytes INTEGER NOT NULL, PRIMARY KEY (workload, gc));\n"
    "DROP VIEW IF EXISTS runs;\n";

// The measurements that belong to the present plan, with their labels.
#define RUNS_VIEW                                                                                 \
    "CREATE VIEW runs AS SELECT w.name AS workload, c.vm%s, c.heap, p.heap_bytes,\n"              \
    "  m.invocation, m.outcome%s, m.detail, m.machine, m.load, m.ended_at, m.host, m.identity,\n" \
    "  p.id AS point\n"                                                                           \
    "FROM points p JOIN measurements m USING (identity) JOIN workloads w ON w.id = p.workload\n"  \
    "  JOIN configurations c ON c.id = p.configuration\n"                                         \
    "WHERE m.invocation <= (SELECT invocations FROM sweep);\n"

const char *schema_metric_columns(const char *before, const char *after) {
    GString *columns = g_string_new(NULL);
    for (size_t i = 0; i < METRIC_COUNT; i++) {
        g_string_append_printf(columns, "%s%s%s", before, metrics[i].column, after);
    }
    return text_take(g_string_free(columns, false));
}

static const char *module_columns(void) {
    GString *columns = g_string_new(NULL);
    for (size_t axis = 0; axis < MODULE_AXIS_COUNT; axis++) {
        g_string_append_printf(
            columns, ",\n  (SELECT value FROM levels WHERE configuration = c.id AND axis = %zu) AS %s", axis,
            module_axes[axis].name);
    }
    return text_take(g_string_free(columns, false));
}

// Format 1 kept each run's stats file, from which its readings can still be taken.
static void derive_readings(Database *database) {
    g_autoptr(Rows) rows = database_query(
        database,
        "SELECT identity, invocation, stats FROM measurements JOIN transcripts USING (identity, invocation) "
        "WHERE outcome = 'ok' AND stats IS NOT NULL",
        SQL_NO_VALUES);
    while (database_next(database, rows)) {
        json_auto_t *stats = json_loads(row_borrowed_text(rows, 2), 0, NULL);
        g_auto(Measurement) run = {0};
        stats_file_read(stats, &run);
        g_autofree char *json = measurement_dump_readings(&run);
        database_execute(database, "INSERT INTO readings VALUES (?, ?, ?)",
                         SQL_VALUES(row_value(rows, 0), row_value(rows, 1), sql_text(json)));
    }
}

// Inside a transaction.
static void upgrade(Database *database) {
    database_script(database, additions_of_format_2);
    derive_readings(database);
    database_script(database, text_format(RUNS_VIEW, module_columns(), schema_metric_columns(", m.", "")));
    database_script(database, text_format("PRAGMA user_version = %d", FORMAT_VERSION));
}

static void create_tables(Database *database) {
    database_script(database, plan_tables);
    database_script(database, text_format(RECORD_TABLES, schema_metric_columns(",\n  ", " NUMERIC")));
    database_script(database,
                    text_format("PRAGMA application_id = %d; PRAGMA user_version = 1", APPLICATION_ID));
}

// Refuses a file that this lab cannot read, and tells whether it needs an upgrade.
static bool is_outdated(Database *database) {
    int64_t version = database_integer(database, "PRAGMA user_version", SQL_NO_VALUES);
    if (database_integer(database, "PRAGMA application_id", SQL_NO_VALUES) != APPLICATION_ID) {
        database_refuse(database, "cupper-lab did not write this file; choose another folder");
    } else if (version < 1 || version > FORMAT_VERSION) {
        database_refuse(database,
                        text_format("the file has format version %d, and this cupper-lab knows only 1 to %d; "
                                    "use the cupper-lab that wrote it, or another folder",
                                    (int)version, FORMAT_VERSION));
    }
    return version < FORMAT_VERSION;
}

static Database *open_in(const char *directory, bool may_create) {
    g_autofree char *path = g_build_filename(directory, "results.db", NULL);
    return database_open(path, may_create);
}

static Database *unless_failed(Database *database, GError **error) {
    if (database_check(database, error)) return database;
    database_close(database);
    return NULL;
}

// With a write-ahead log a commit waits for no disk, yet it survives SIGKILL, and a power cut can lose only
// the latest runs. But the log's index is shared memory, which a reader on another host would not see.
static void choose_journal(Database *database, const char *directory) {
    const char *sql =
        files_are_remote(directory) ? "PRAGMA journal_mode = DELETE" : "PRAGMA journal_mode = WAL";
    Rows *answer = database_query(database, sql, SQL_NO_VALUES);
    // A mode that cannot be had is no error: the answer is the mode that stays.
    bool has_log = database_next(database, answer) && g_str_equal(row_text(answer, 0), "wal");
    // The change is committed as the statement ends.
    database_next(database, answer);
    sqlite3_finalize(answer);
    if (has_log) database_script(database, "PRAGMA synchronous = NORMAL");
}

Database *schema_open_to_write(const char *directory, GError **error) {
    Database *database = open_in(directory, true);
    // A transaction that began by reading would not wait for a lock to write.
    database_script(database, "BEGIN IMMEDIATE");
    if (database_integer(database, "SELECT count(*) FROM sqlite_schema", SQL_NO_VALUES) == 0) {
        create_tables(database);
    }
    if (is_outdated(database)) upgrade(database);
    database_script(database, "COMMIT");
    choose_journal(database, directory);
    return unless_failed(database, error);
}

void schema_close_written(Database *database) {
    // Without the log the file can be read from a read-only folder. If a reader is in the way this
    // fails, and the file merely stays as it is.
    database_script(database, "PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE");
    database_close(database);
}

Database *schema_open_to_read(const char *directory, GError **error) {
    Database *database = open_in(directory, false);
    database_script(database, "BEGIN");
    if (is_outdated(database)) {
        database_detach(database);
        database_script(database, "BEGIN");
        upgrade(database);
    }
    return unless_failed(database, error);
}

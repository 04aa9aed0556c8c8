#include "experiments/lab/store/schema.h"

#include "experiments/lab/base/text.h"
#include "experiments/lab/model/measurement.h"
#include "experiments/lab/model/modules.h"

enum { APPLICATION_ID = 0x4375704c /* "CupL" */, FORMAT_VERSION = 1 };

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

// The measurements that belong to the present plan, with their labels.
#define RUNS_VIEW                                                                                       \
    "CREATE VIEW runs AS SELECT w.name AS workload, c.vm%s, c.heap, p.heap_bytes,\n"                    \
    "  m.invocation, m.outcome%s, m.detail, m.machine, m.load, m.ended_at, m.identity, p.id AS point\n" \
    "FROM points p JOIN measurements m USING (identity) JOIN workloads w ON w.id = p.workload\n"        \
    "  JOIN configurations c ON c.id = p.configuration\n"                                               \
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

static void create_tables(Database *database) {
    database_script(database, "BEGIN");
    database_script(database, plan_tables);
    database_script(database, text_format(RECORD_TABLES, schema_metric_columns(",\n  ", " NUMERIC")));
    database_script(database, text_format(RUNS_VIEW, module_columns(), schema_metric_columns(", m.", "")));
    database_script(database, text_format("PRAGMA application_id = %d", APPLICATION_ID));
    database_script(database, text_format("PRAGMA user_version = %d", FORMAT_VERSION));
    database_script(database, "COMMIT");
}

static void check_format(Database *database) {
    int64_t version = database_integer(database, "PRAGMA user_version", SQL_NO_VALUES);
    if (database_integer(database, "PRAGMA application_id", SQL_NO_VALUES) != APPLICATION_ID) {
        database_refuse(database, "cupper-lab did not write this file; choose another folder");
    } else if (version != FORMAT_VERSION) {
        database_refuse(database,
                        text_format("the file has format version %d, and this cupper-lab knows only %d; "
                                    "use the cupper-lab that wrote it, or another folder",
                                    (int)version, FORMAT_VERSION));
    }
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

Database *schema_open_to_write(const char *directory, GError **error) {
    Database *database = open_in(directory, true);
    if (database_integer(database, "SELECT count(*) FROM sqlite_schema", SQL_NO_VALUES) == 0) {
        create_tables(database);
    }
    check_format(database);
    // With a write-ahead log a commit waits for no disk, yet it survives SIGKILL, and a power cut can
    // lose only the latest runs.
    database_script(database, "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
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
    check_format(database);
    return unless_failed(database, error);
}

#include "experiments/lab/store/database.h"

#include "experiments/lab/base/error.h"
#include "experiments/lab/base/files.h"

#include <math.h>
#include <string.h>

// Without a write-ahead log, a commit waits for a whole report to be read.
enum { BUSY_TIMEOUT_MS = 600000 };

struct Database {
    const char *path;
    sqlite3 *connection;
    GError *failure;
};

SqlValue sql_text(const char *text) {
    if (!text) return (SqlValue){.type = SQLITE_NULL};
    return (SqlValue){.type = SQLITE_TEXT, .bytes = text, .size = strlen(text)};
}

SqlValue sql_real(double real) {
    return (SqlValue){.type = isnan(real) ? SQLITE_NULL : SQLITE_FLOAT, .real = real};
}

SqlValue sql_integer(uint64_t integer) {
    return (SqlValue){.type = SQLITE_INTEGER, .integer = (int64_t)integer};
}

SqlValue sql_blob(GBytes *bytes) {
    SqlValue value = {.type = SQLITE_BLOB};
    value.bytes = g_bytes_get_data(bytes, &value.size);
    if (!value.bytes) value.bytes = "";
    return value;
}

void database_refuse(Database *database, const char *reason) {
    if (!database->failure) lab_fail(&database->failure, "%s: %s", database->path, reason);
}

static void expect_ok(Database *database, int status) {
    if (status == SQLITE_OK) return;
    const char *reason = sqlite3_errmsg(database->connection);
    int cause =
        status == SQLITE_CANTOPEN || status == SQLITE_IOERR ? sqlite3_system_errno(database->connection) : 0;
    database_refuse(database, cause ? text_format("%s: %s", reason, g_strerror(cause)) : reason);
}

Database *database_open(const char *path, bool may_create) {
    Database *database = g_malloc0(sizeof *database);
    database->path = g_intern_string(path);
    int flags = SQLITE_OPEN_READWRITE | (may_create ? SQLITE_OPEN_CREATE : 0);
    // An absolute path cannot be mistaken for a "file:" URI.
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    expect_ok(database, sqlite3_open_v2(absolute, &database->connection, flags, NULL));
    if (database->failure) return database;
    sqlite3_busy_timeout(database->connection, BUSY_TIMEOUT_MS);
    // SQLite advises these for a file that may come from a stranger, as a bundle's does.
    sqlite3_db_config(database->connection, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(database->connection, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    return database;
}

// An empty path gives a temporary file.
static sqlite3 *copy_of(Database *database, const char *path) {
    sqlite3 *copy = NULL;
    if (database->failure) return NULL;
    sqlite3_backup *backup = sqlite3_open(path, &copy) == SQLITE_OK
                                 ? sqlite3_backup_init(copy, "main", database->connection, "main")
                                 : NULL;
    int status = backup ? sqlite3_backup_step(backup, -1) : SQLITE_CANTOPEN;
    sqlite3_backup_finish(backup);
    if (status == SQLITE_DONE) status = sqlite3_exec(copy, "PRAGMA journal_mode = DELETE", NULL, NULL, NULL);
    if (status == SQLITE_OK) return copy;
    database_refuse(database, text_format("cannot make a copy: %s", sqlite3_errstr(status)));
    sqlite3_close(copy);
    return NULL;
}

void database_detach(Database *database) {
    sqlite3 *copy = copy_of(database, "");
    if (!copy) return;
    sqlite3_close(database->connection);
    database->connection = copy;
}

void database_copy_to(Database *database, const char *path) {
    sqlite3_close(copy_of(database, files_absolute(path)));
}

void database_close(Database *database) {
    sqlite3_close(database->connection);
    g_clear_error(&database->failure);
    g_free(database);
}

bool database_check(const Database *database, GError **error) {
    return !database->failure || lab_fail(error, "%s", database->failure->message);
}

void database_script(Database *database, const char *sql) {
    if (!database->failure) expect_ok(database, sqlite3_exec(database->connection, sql, NULL, NULL, NULL));
}

static int bind(Rows *rows, int position, const SqlValue *value) {
    switch (value->type) {
    case SQLITE_TEXT:
        return sqlite3_bind_text64(rows, position, value->bytes, value->size, SQLITE_TRANSIENT, SQLITE_UTF8);
    case SQLITE_BLOB: return sqlite3_bind_blob64(rows, position, value->bytes, value->size, SQLITE_TRANSIENT);
    case SQLITE_INTEGER: return sqlite3_bind_int64(rows, position, value->integer);
    case SQLITE_FLOAT: return sqlite3_bind_double(rows, position, value->real);
    default: return sqlite3_bind_null(rows, position);
    }
}

Rows *database_query(Database *database, const char *sql, const SqlValue *values, size_t count) {
    Rows *rows = NULL;
    if (!database->failure) {
        expect_ok(database, sqlite3_prepare_v2(database->connection, sql, -1, &rows, NULL));
    }
    for (size_t i = 0; rows && i < count; i++) expect_ok(database, bind(rows, (int)i + 1, &values[i]));
    return rows;
}

bool database_next(Database *database, Rows *rows) {
    if (database->failure) return false;
    int status = sqlite3_step(rows);
    if (status != SQLITE_ROW && status != SQLITE_DONE) expect_ok(database, status);
    return status == SQLITE_ROW;
}

void database_execute(Database *database, const char *sql, const SqlValue *values, size_t count) {
    g_autoptr(Rows) rows = database_query(database, sql, values, count);
    database_next(database, rows);
}

int64_t database_integer(Database *database, const char *sql, const SqlValue *values, size_t count) {
    g_autoptr(Rows) rows = database_query(database, sql, values, count);
    return database_next(database, rows) ? sqlite3_column_int64(rows, 0) : 0;
}

const char *row_borrowed_text(Rows *rows, int column) {
    const char *text = (const char *)sqlite3_column_text(rows, column);
    return text ? text : "";
}

const char *row_text(Rows *rows, int column) {
    return g_intern_string(row_borrowed_text(rows, column));
}

SqlValue row_value(Rows *rows, int column) {
    SqlValue value = {.type = sqlite3_column_type(rows, column)};
    if (value.type == SQLITE_INTEGER) value.integer = sqlite3_column_int64(rows, column);
    if (value.type == SQLITE_FLOAT) value.real = sqlite3_column_double(rows, column);
    if (value.type == SQLITE_TEXT || value.type == SQLITE_BLOB) {
        const void *bytes = sqlite3_column_blob(rows, column);
        value.bytes = bytes ? bytes : "";
        value.size = (size_t)sqlite3_column_bytes(rows, column);
    }
    return value;
}

double row_real(Rows *rows, int column) {
    return sqlite3_column_type(rows, column) == SQLITE_NULL ? NAN : sqlite3_column_double(rows, column);
}

uint64_t row_integer(Rows *rows, int column) {
    return (uint64_t)sqlite3_column_int64(rows, column);
}

GBytes *row_blob(Rows *rows, int column) {
    const void *bytes = sqlite3_column_blob(rows, column);
    return g_bytes_new(bytes, (size_t)sqlite3_column_bytes(rows, column));
}

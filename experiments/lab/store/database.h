// A thin layer over SQLite that remembers its first error and does nothing after it, so that a run of
// statements needs one check at the end.
#pragma once

#include <glib.h>
#include <sqlite3.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Database Database;

// A value for one `?` of a statement. It is copied when it is bound.
typedef struct {
    int type;
    const void *bytes;
    size_t size;
    int64_t integer;
    double real;
} SqlValue;

SqlValue sql_text(const char *text); // NULL gives SQL's NULL.
SqlValue sql_real(double real);      // So does NAN.
SqlValue sql_integer(uint64_t integer);
SqlValue sql_blob(GBytes *bytes);

// The last two arguments of a call that binds values.
#define SQL_VALUES(...) (const SqlValue[]){__VA_ARGS__}, sizeof((SqlValue[]){__VA_ARGS__}) / sizeof(SqlValue)
#define SQL_NO_VALUES NULL, 0

Database *database_open(const char *path, bool may_create);

// Replaces the connection by one to a private, temporary copy, so that changes do not reach the file.
void database_detach(Database *database);

// Writes a copy that needs no log beside it.
void database_copy_to(Database *database, const char *path);

void database_close(Database *database);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Database, database_close)

// Whether everything so far has worked.
bool database_check(const Database *database, GError **error);

// Records that the file does not hold what it should.
void database_refuse(Database *database, const char *reason);

// Runs statements that take no values.
void database_script(Database *database, const char *sql);
void database_execute(Database *database, const char *sql, const SqlValue *values, size_t count);

// The first column of the first row, or 0 if there is no row.
int64_t database_integer(Database *database, const char *sql, const SqlValue *values, size_t count);

// The rows of a query; the caller finalises them, best by declaring g_autoptr(Rows).
typedef sqlite3_stmt Rows;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rows, sqlite3_finalize)

Rows *database_query(Database *database, const char *sql, const SqlValue *values, size_t count);
bool database_next(Database *database, Rows *rows);

const char *row_text(Rows *rows, int column); // "" for NULL.
double row_real(Rows *rows, int column);      // NAN for NULL.
uint64_t row_integer(Rows *rows, int column);
GBytes *row_blob(Rows *rows, int column);

// These two last only until the next row.
const char *row_borrowed_text(Rows *rows, int column);
SqlValue row_value(Rows *rows, int column);

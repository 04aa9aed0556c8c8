// The layout of results.db, and opening a file that has it.
#pragma once

#include "experiments/lab/store/database.h"

// Opens the folder's results.db, and makes one if there is none. Only the holder of the folder's lock
// may call this. Close it with schema_close_written.
Database *schema_open_to_write(const char *directory, GError **error);
void schema_close_written(Database *database);

// Opens it inside a transaction, so that all that is read belongs to one moment of a sweep still running.
// A file in an older format is left as it is, and a copy of it is upgraded.
Database *schema_open_to_read(const char *directory, GError **error);

// The metrics' columns in their order, each between `before` and `after`.
const char *schema_metric_columns(const char *before, const char *after);

// A table as a file for other programs.
#pragma once

#include "experiments/lab/report/table.h"

// An aside goes into its cell, after the text.
void table_as_csv(const Table *table, GString *out);

// A tabular that needs no package, with the title and `caption` as comments.
void table_as_latex(const Table *table, const char *caption, GString *out);

// Chooses the figures and tables that an analysis calls for.
#pragma once

#include "experiments/lab/analysis/analysis.h"
#include "experiments/lab/report/gnuplot.h"
#include "experiments/lab/report/table.h"

typedef enum { PART_TIME, PART_HEAP, PART_RUNS, PART_TABLES, PART_COUNT } Part;

typedef struct {
    const char *name; // For its files: unique in its report, and safe in any file system.
    Part part;
    const char *caption;
    Figure *figure; // NULL if it is only a table.
    Table *table;   // To read. Its title is the exhibit's.
    bool is_folded; // The page shows only its title at first.
    Table *data;    // To plot from, or NULL if the table serves.
} Exhibit;

// Of Exhibit, with the figures not yet rendered. The list is the caller's and owns them. It adds what the
// charts show to `findings`.
GPtrArray *exhibits_choose(const Analysis *analysis, GArray *findings);

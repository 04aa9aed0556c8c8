// Chooses and draws the figures that an analysis calls for.
#pragma once

#include "experiments/lab/analysis/analysis.h"

typedef struct {
    const char *file_name; // Unique in its report, and safe in any file system.
    const char *title;
    const char *caption;
    char *svg;
} Exhibit;

// Of Exhibit. The list is the caller's and owns them.
GPtrArray *exhibits_draw(const Analysis *analysis, GError **error);

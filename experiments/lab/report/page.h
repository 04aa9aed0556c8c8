// report.html: one page that needs no other file, no script and no network.
#pragma once

#include "experiments/lab/analysis/analysis.h"

// `exhibits` holds the Exhibits to show.
void page_write(const Analysis *analysis, const GPtrArray *exhibits, GString *out);

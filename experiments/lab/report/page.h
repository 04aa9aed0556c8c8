// report.html: one page that needs no other file, no script and no network.
#pragma once

#include "experiments/lab/model/results.h"

// Takes lists of Findings and of rendered Exhibits.
void page_write(const Results *results, const GArray *findings, const GPtrArray *exhibits, GString *out);

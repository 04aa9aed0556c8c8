// What a sweep shows, in sentences. A difference is claimed only where its interval excludes 1.
#pragma once

#include "experiments/lab/analysis/analysis.h"

typedef struct {
    const char *lead;
    const char *text;
    bool is_warning;
} Finding;

// Starts a list of Findings, which is the caller's, with all that should make a reader wary.
GArray *findings_warnings(const Results *results);

void findings_add(GArray *findings, bool is_warning, const char *lead, const char *text);
void findings_add_results(GArray *findings, const Analysis *analysis);

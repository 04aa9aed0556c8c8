// What a sweep shows, in sentences. A difference is claimed only where its interval excludes 1.
#pragma once

#include "experiments/lab/analysis/analysis.h"

typedef struct {
    const char *lead;
    const char *text;
    bool is_warning;
} Finding;

// Of Finding, warnings first. The list is the caller's.
GArray *findings_of(const Analysis *analysis);

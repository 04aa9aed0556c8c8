// The comparisons of wall-clock time that a sweep supports.
#pragma once

#include "experiments/lab/analysis/comparison.h"

// It owns its comparisons, and borrows the results.
typedef struct {
    const Results *results;
    const Configuration *centre; // The reference at the last heap.
    GPtrArray *overall;          // Of Comparison: for each heap, all its configurations.
    GPtrArray *slices;           // Of Comparison: one thing varies, and the rest stays as in the reference.
} Analysis;

Analysis *analysis_new(const Results *results);

// Whether an overall comparison shows more than any one slice does.
bool analysis_spans_slices(const Analysis *analysis, const Comparison *overall);

// Of more than three heaps, a report leads with the middle one and the last.
bool analysis_is_prominent(const Analysis *analysis, const Comparison *comparison);

void analysis_free(Analysis *analysis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Analysis, analysis_free)

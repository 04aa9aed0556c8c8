// Reduces the pauses or the requests of one run to curves on fixed grids, which can be averaged over runs.
// The grids are part of the format of results.db.
#pragma once

#include <glib.h>

typedef struct {
    double start;
    double end;
} Period;

enum {
    PERCENTILE_COUNT = 8,
    PERCENTILE_MEDIAN = 0,
    PERCENTILE_99 = 4,
    PERCENTILE_MAX = 7,
    WINDOW_COUNT = 16
};

extern const double curve_percentiles[PERCENTILE_COUNT];
extern const double curve_windows_ms[WINDOW_COUNT];

// The percentiles of an array of doubles, by nearest rank; it sorts the array. A percentile is NAN if there
// are too few values to tell it from the maximum.
void curve_of_percentiles(GArray *values, double curve[PERCENTILE_COUNT]);

// Minimum mutator utilisation: 1 less the largest share of any window within `span` that the pauses take.
// The pauses are Periods in order of their starts, and may overlap. NAN if the window is longer than the
// span.
double curve_utilisation(const GArray *pauses, Period span, double window);

void periods_sort(GArray *periods);

// Appends the latency of each request, given as Periods, which this sorts. The metered latency counts from
// the earlier of the real start and one spread evenly by rank, so it shows the queue behind a pause.
void curve_add_latencies(GArray *requests, GArray *simple, GArray *metered);

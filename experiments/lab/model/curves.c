#include "experiments/lab/model/curves.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>
#include <stdbool.h>

const double curve_percentiles[PERCENTILE_COUNT] = {50, 75, 90, 95, 99, 99.9, 99.99, 100};
const double curve_windows_ms[WINDOW_COUNT] = {0.1, 0.2, 0.5, 1,   2,   5,   10,  20,
                                               50,  100, 200, 500, 1e3, 2e3, 5e3, 1e4};

void curve_of_percentiles(GArray *values, double curve[PERCENTILE_COUNT]) {
    size_t count = values->len;
    if (count > 0) gsl_sort(&g_array_index(values, double, 0), 1, count);
    for (size_t i = 0; i < PERCENTILE_COUNT; i++) {
        // In whole numbers, since 0.999 * 1000 is not quite 999.
        size_t rank = (count * (size_t)lround(curve_percentiles[i] * 100) + 9999) / 10000;
        bool is_known = count > 0 && (rank < count || i == PERCENTILE_MAX);
        curve[i] = is_known ? g_array_index(values, double, rank - 1) : NAN;
    }
}

// Tells the time paused before a moment, for moments that never go back.
typedef struct {
    const GArray *pauses;
    size_t next;
    double paused;  // In all the pauses before `next`.
    double covered; // The latest end among them.
} PauseClock;

static double paused_before(PauseClock *clock, double moment) {
    for (; clock->next < clock->pauses->len; clock->next++) {
        Period pause = g_array_index(clock->pauses, Period, clock->next);
        if (pause.start >= moment) break;
        clock->paused += fmax(0, pause.end - fmax(pause.start, clock->covered));
        clock->covered = fmax(clock->covered, pause.end);
    }
    return clock->paused - fmax(0, clock->covered - moment);
}

// A worst window can always be slid until it starts with a pause or ends with the span, losing no pause time.
double curve_utilisation(const GArray *pauses, Period span, double window) {
    if (!(window <= span.end - span.start)) return NAN;
    PauseClock front = {.pauses = pauses, .covered = -INFINITY};
    PauseClock back = front;
    double most = 0;
    for (size_t i = 0; i < pauses->len; i++) {
        double start = fmin(fmax(g_array_index(pauses, Period, i).start, span.start), span.end - window);
        most = fmax(most, paused_before(&front, start + window) - paused_before(&back, start));
    }
    double utilisation = 1 - most / window;
    return utilisation < 1e-9 ? 0 : utilisation;
}

static int by_start(const void *one, const void *other) {
    double first = ((const Period *)one)->start;
    double second = ((const Period *)other)->start;
    return (first > second) - (first < second);
}

void periods_sort(GArray *periods) {
    g_array_sort(periods, by_start);
}

void curve_add_latencies(GArray *requests, GArray *simple, GArray *metered) {
    if (requests->len == 0) return;
    periods_sort(requests);
    double first = g_array_index(requests, Period, 0).start;
    double last = g_array_index(requests, Period, requests->len - 1).start;
    double step = requests->len > 1 ? (last - first) / (requests->len - 1) : 0;
    for (size_t rank = 0; rank < requests->len; rank++) {
        Period request = g_array_index(requests, Period, rank);
        double real = request.end - request.start;
        double queued = request.end - fmin(request.start, first + step * (double)rank);
        g_array_append_val(simple, real);
        g_array_append_val(metered, queued);
    }
}

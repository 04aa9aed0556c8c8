#include "experiments/lab/analysis/warm_up.h"

#include "experiments/lab/analysis/cells.h"
#include "experiments/lab/base/memory.h"

enum { SHORTEST_SEGMENT = 2 };

static const double TOLERATED_DRIFT = 0.02;

typedef struct {
    double sum;     // Of the times before this one, each relative to the last,
    double squares; // and of their squares.
    double cost;    // Of the best segmentation of those times.
    size_t start;   // Of its last segment.
} Prefix;

// Twice the negative log likelihood of a normal segment, less a constant. Two neighbours can be equal by
// chance, so the deviation is taken to be at least 0.1%.
static double segment_cost(const Prefix *prefixes, size_t start, size_t end) {
    double count = (double)(end - start);
    double mean = (prefixes[end].sum - prefixes[start].sum) / count;
    double variance = (prefixes[end].squares - prefixes[start].squares) / count - mean * mean;
    return count * log(fmax(variance, 0) + 1e-6);
}

size_t warm_up_last_changepoint(const double *times, size_t count) {
    if (count < 2 * (size_t)SHORTEST_SEGMENT) return 0;
    double penalty = 15 * log((double)count);
    g_autofree Prefix *prefixes = memory_scoped(count + 1, sizeof(Prefix));
    g_autofree size_t *starts = memory_scoped(count + 1, sizeof(size_t));
    size_t start_count = 1;
    for (size_t end = 1; end <= count; end++) {
        double time = times[end - 1] / times[count - 1];
        Prefix *here = &prefixes[end];
        *here = (Prefix){here[-1].sum + time, here[-1].squares + time * time, INFINITY, 0};
        if (end < SHORTEST_SEGMENT) continue;
        size_t kept = 0;
        for (size_t i = 0; i < start_count; i++) {
            size_t start = starts[i];
            // A start that was behind by more than the penalty, one shortest segment ago, can never catch up.
            size_t earlier = end - SHORTEST_SEGMENT;
            if (start + SHORTEST_SEGMENT <= earlier &&
                prefixes[start].cost + segment_cost(prefixes, start, earlier) > prefixes[earlier].cost)
                continue;
            starts[kept++] = start;
            if (start + SHORTEST_SEGMENT > end) continue;
            double cost = prefixes[start].cost + segment_cost(prefixes, start, end) + penalty;
            if (cost >= here->cost) continue;
            here->cost = cost;
            here->start = start;
        }
        starts[kept] = end;
        start_count = kept + 1;
    }
    return prefixes[count].start;
}

size_t warm_up_iterations(const Cell *cell) {
    if (!cell || cell_gap(cell)) return 0;
    size_t count = SIZE_MAX;
    for (size_t i = 0; i < cell->measurements->len; i++)
        count = MIN(count, measurement_iteration_count(cell_measurement(cell, i)));
    return count;
}

static bool last_step_is_large(const Cell *cell, size_t count) {
    Quantity time = quantity_of(SPAN_EACH_ITERATION, "wall_ms");
    g_autofree double *steps = memory_scoped(cell->measurements->len, sizeof(double));
    for (size_t i = 0; i < cell->measurements->len; i++) {
        const Readings *each = cell_measurement(cell, i)->readings[SPAN_EACH_ITERATION];
        steps[i] = log(readings_get(each, time.name, count - 1) / readings_get(each, time.name, count - 2));
    }
    Estimate step = student_mean(steps, cell->measurements->len);
    return step.low > TOLERATED_DRIFT || step.high < -TOLERATED_DRIFT;
}

bool warm_up_drifts(const Cell *cell) {
    size_t count = warm_up_iterations(cell);
    if (count < 2) return false;
    g_autofree double *means = memory_scoped(count, sizeof(double));
    Quantity time = quantity_of(SPAN_EACH_ITERATION, "wall_ms");
    for (time.index = 0; time.index < count; time.index++) means[time.index] = cell_mean(cell, time).value;
    return 4 * warm_up_last_changepoint(means, count) > 3 * count || last_step_is_large(cell, count);
}

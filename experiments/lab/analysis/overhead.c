#include "experiments/lab/analysis/overhead.h"

#include "experiments/lab/analysis/cells.h"

#include <gsl/gsl_statistics.h>

static Estimate *place_of(const Overhead *overhead, size_t member, size_t heap, size_t workload) {
    return &overhead->estimates[(member * overhead->heaps->len + heap) * (overhead->workload_count + 1) +
                                workload];
}

Estimate overhead_at(const Overhead *overhead, size_t member, size_t heap, size_t workload) {
    return *place_of(overhead, member, heap, workload);
}

static const Cell *cell_at(const Overhead *overhead, const Results *results, size_t member, size_t heap,
                           size_t workload) {
    return lineup_cell(overhead->lineup, results, member, words_at(overhead->heaps, heap), workload);
}

static double extreme_of(const Cell *cell, Quantity quantity,
                         double (*pick)(const double *, size_t, size_t)) {
    g_autoptr(GArray) values = cell_values(cell, quantity);
    return pick(&g_array_index(values, double, 0), 1, values->len);
}

// Every heap of the plan counts, also one that is not among those shown. A cell whose runs all cost more than
// all of another's is the least in no resample, and is passed over.
static Sample *baseline_of(const Overhead *overhead, const Results *results, size_t workload,
                           Quantity remainder) {
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    g_autoptr(Words) heaps = lineup_heaps(results->plan);
    double ceiling = INFINITY;
    for (size_t member = 0; member < overhead->lineup->members->len; member++) {
        for (size_t heap = 0; heap < heaps->len; heap++) {
            const Cell *cell =
                lineup_cell(overhead->lineup, results, member, words_at(heaps, heap), workload);
            if (cell_ratio_gap(cell, remainder)) continue;
            g_ptr_array_add(cells, (Cell *)cell);
            ceiling = fmin(ceiling, extreme_of(cell, remainder, gsl_stats_max));
        }
    }
    Sample *least = NULL;
    for (size_t i = 0; i < cells->len; i++) {
        if (extreme_of(cells->pdata[i], remainder, gsl_stats_min) > ceiling) continue;
        least = sample_least(least, cell_sample(cells->pdata[i], remainder, results->plan->seed));
    }
    return sample_offset_bias(least);
}

static bool runs_at_some_heap(const Overhead *overhead, const Results *results, size_t member,
                              size_t workload, Quantity total) {
    for (size_t heap = 0; heap < overhead->heaps->len; heap++) {
        if (!cell_ratio_gap(cell_at(overhead, results, member, heap, workload), total)) return true;
    }
    return false;
}

static void drop_workloads(Overhead *overhead, const Results *results, Quantity total) {
    size_t members = overhead->lineup->members->len;
    for (size_t w = 0; w < overhead->workload_count; w++) {
        size_t able = 0;
        for (size_t member = 0; member < members; member++)
            able += runs_at_some_heap(overhead, results, member, w, total);
        if (2 * able <= members) words_add(overhead->dropped, words_at(results->plan->workloads, w));
    }
}

// No total is less than the least remainder, so nothing below 1 belongs in an interval.
static Estimate bounded(const SampleRatio *ratios, size_t count) {
    Estimate overhead = bootstrap_geomean(ratios, count);
    if (overhead.low < 1) overhead.low = fmin(1, overhead.value);
    return overhead;
}

static void estimate_point(Overhead *overhead, const Results *results, size_t member, size_t heap,
                           Quantity total, const GPtrArray *baselines) {
    g_autoptr(GPtrArray) samples = g_ptr_array_new_with_free_func((GDestroyNotify)sample_free);
    g_autoptr(GArray) kept = g_array_new(false, false, sizeof(SampleRatio));
    for (size_t w = 0; w < overhead->workload_count; w++) {
        Sample *sample = cell_sample(cell_at(overhead, results, member, heap, w), total, results->plan->seed);
        g_ptr_array_add(samples, sample);
        SampleRatio ratio = {sample, baselines->pdata[w]};
        bool has_value = ratio.numerator && ratio.denominator;
        *place_of(overhead, member, heap, w) = !has_value              ? NO_ESTIMATE
                                               : overhead->by_workload ? bounded(&ratio, 1)
                                                                       : sample_ratio(ratio);
        if (has_value && !words_contain(overhead->dropped, words_at(results->plan->workloads, w)))
            g_array_append_val(kept, ratio);
    }
    bool is_whole = kept->len > 0 && kept->len + overhead->dropped->len == overhead->workload_count;
    *place_of(overhead, member, heap, overhead->workload_count) =
        is_whole ? bounded(&g_array_index(kept, SampleRatio, 0), kept->len) : NO_ESTIMATE;
}

Overhead *overhead_new(const Results *results, const Lineup *lineup, const Words *heaps, Quantity remainder,
                       bool by_workload) {
    size_t workload_count = results->plan->workloads->len;
    Quantity total = quantity_of(remainder.span, remainder.name);
    Overhead overhead = {
        lineup,
        heaps,
        workload_count,
        by_workload,
        g_malloc_n((size_t)lineup->members->len * heaps->len * (workload_count + 1), sizeof(Estimate)),
        words_new()};
    drop_workloads(&overhead, results, total);
    g_autoptr(GPtrArray) baselines = g_ptr_array_new_with_free_func((GDestroyNotify)sample_free);
    for (size_t w = 0; w < workload_count; w++)
        g_ptr_array_add(baselines, baseline_of(&overhead, results, w, remainder));
    for (size_t member = 0; member < lineup->members->len; member++) {
        for (size_t heap = 0; heap < heaps->len; heap++)
            estimate_point(&overhead, results, member, heap, total, baselines);
    }
    return g_memdup2(&overhead, sizeof overhead);
}

void overhead_free(Overhead *overhead) {
    g_free(overhead->estimates);
    words_free(overhead->dropped);
    g_free(overhead);
}

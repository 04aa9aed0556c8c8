#include "experiments/lab/analysis/overhead.h"

#include "experiments/lab/analysis/cells.h"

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

// Every heap of the plan counts, also one that is not among those shown.
static Sample *baseline_of(const Overhead *overhead, const Results *results, size_t workload,
                           Quantity remainder) {
    Sample *least = NULL;
    g_autoptr(Words) heaps = lineup_heaps(results->plan);
    for (size_t member = 0; member < overhead->lineup->members->len; member++) {
        for (size_t heap = 0; heap < heaps->len; heap++) {
            const Cell *cell =
                lineup_cell(overhead->lineup, results, member, words_at(heaps, heap), workload);
            least = sample_least(least, cell_sample(cell, remainder, results->plan->seed));
        }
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
    for (size_t member = 0; member < overhead->lineup->members->len; member++) {
        g_autoptr(Words) missing = words_new();
        for (size_t w = 0; w < overhead->workload_count; w++) {
            if (!runs_at_some_heap(overhead, results, member, w, total))
                words_add(missing, words_at(results->plan->workloads, w));
        }
        for (size_t i = 0; missing->len < overhead->workload_count && i < missing->len; i++)
            words_add_once(overhead->dropped, words_at(missing, i));
    }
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
        *place_of(overhead, member, heap, w) = has_value ? bootstrap_geomean(&ratio, 1) : NO_ESTIMATE;
        if (has_value && !words_contain(overhead->dropped, words_at(results->plan->workloads, w)))
            g_array_append_val(kept, ratio);
    }
    bool is_whole = kept->len > 0 && kept->len + overhead->dropped->len == overhead->workload_count;
    *place_of(overhead, member, heap, overhead->workload_count) =
        is_whole ? bootstrap_geomean(&g_array_index(kept, SampleRatio, 0), kept->len) : NO_ESTIMATE;
}

Overhead *overhead_new(const Results *results, const Lineup *lineup, const Words *heaps, Quantity remainder) {
    size_t workload_count = results->plan->workloads->len;
    Quantity total = quantity_of(remainder.span, remainder.name);
    Overhead overhead = {
        lineup, heaps, workload_count,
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

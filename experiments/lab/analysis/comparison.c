#include "experiments/lab/analysis/comparison.h"

#include "experiments/lab/analysis/cells.h"

static size_t workload_count(const Comparison *comparison) {
    return comparison->results->plan->workloads->len;
}

static void entry_free(void *data) {
    Entry *entry = data;

    g_free(entry->ratios);
    g_free(entry);
}

Comparison *comparison_new(const Results *results, const char *subject, const char *heap, const char *held) {
    Comparison comparison = {results, subject,     heap, held, g_ptr_array_new_with_free_func(entry_free),
                             NULL,    words_new(), {0}};
    return g_memdup2(&comparison, sizeof comparison);
}

void comparison_add(Comparison *comparison, size_t configuration, const char *label) {
    Entry *entry = g_malloc(sizeof *entry);
    *entry = (Entry){
        .configuration = configuration,
        .label = label,
        .ratios = g_malloc_n(workload_count(comparison), sizeof(Estimate)),
    };
    g_ptr_array_add(comparison->entries, entry);
}

const Entry *comparison_entry(const Comparison *comparison, size_t index) {
    return comparison->entries->pdata[index];
}

const Cell *comparison_cell(const Comparison *comparison, const Entry *entry, size_t workload) {
    return results_cell(comparison->results, entry->configuration, workload);
}

const char *comparison_gap(const Comparison *comparison, const Entry *entry, size_t workload) {
    return cell_ratio_gap(comparison_cell(comparison, entry, workload), comparison->quantity);
}

static bool has_any_value(const Comparison *comparison, const Entry *entry) {
    for (size_t w = 0; w < workload_count(comparison); w++) {
        if (!comparison_gap(comparison, entry, w)) return true;
    }
    return false;
}

static const Entry *choose_reference(const Comparison *comparison, size_t preferred) {
    const Entry *wanted = comparison_entry(comparison, 0);
    const Entry *first_with_value = NULL;
    for (size_t i = 0; i < comparison->entries->len; i++) {
        const Entry *entry = comparison_entry(comparison, i);
        if (entry->configuration == preferred) wanted = entry;
        if (!first_with_value && has_any_value(comparison, entry)) first_with_value = entry;
    }
    return first_with_value && !has_any_value(comparison, wanted) ? first_with_value : wanted;
}

static bool is_common(const Comparison *comparison, size_t workload) {
    for (size_t i = 0; i < comparison->entries->len; i++) {
        const Entry *entry = comparison_entry(comparison, i);
        if (comparison_gap(comparison, entry, workload) && has_any_value(comparison, entry)) {
            return false;
        }
    }
    return true;
}

// One Sample for each workload, or NULL for a gap.
static GPtrArray *samples_of(const Comparison *comparison, const Entry *entry) {
    GPtrArray *samples = g_ptr_array_new_with_free_func((GDestroyNotify)sample_free);
    for (size_t w = 0; w < workload_count(comparison); w++) {
        g_ptr_array_add(samples, cell_sample(comparison_cell(comparison, entry, w), comparison->quantity,
                                             comparison->results->plan->seed));
    }
    return samples;
}

static void estimate_entry(const Comparison *comparison, Entry *entry, const GPtrArray *samples,
                           const GPtrArray *reference_samples) {
    // The reference is 1 by definition, with no interval.
    const Estimate unity = {1, NAN, NAN};
    bool is_reference = entry == comparison->reference;
    const Words *workloads = comparison->results->plan->workloads;
    g_autoptr(GArray) common = g_array_new(false, false, sizeof(SampleRatio));
    for (size_t w = 0; w < workloads->len; w++) {
        SampleRatio ratio = {samples->pdata[w], reference_samples->pdata[w]};
        entry->ratios[w] = NO_ESTIMATE;
        if (!ratio.numerator || !ratio.denominator) continue;
        entry->ratios[w] = is_reference ? unity : bootstrap_geomean(&ratio, 1);
        if (!words_contain(comparison->dropped, words_at(workloads, w))) g_array_append_val(common, ratio);
    }
    entry->geomean = NO_ESTIMATE;
    if (common->len == 0 || common->len + comparison->dropped->len < workloads->len) return;
    entry->geomean =
        is_reference ? unity : bootstrap_geomean(&g_array_index(common, SampleRatio, 0), common->len);
}

void comparison_estimate(Comparison *comparison, Quantity quantity, size_t preferred) {
    comparison->quantity = quantity;
    const Words *workloads = comparison->results->plan->workloads;
    comparison->reference = choose_reference(comparison, preferred);
    for (size_t w = 0; w < workloads->len; w++) {
        if (!is_common(comparison, w)) words_add(comparison->dropped, words_at(workloads, w));
    }
    // Resamples are bulky, so only those of the reference and of one entry exist at a time.
    g_autoptr(GPtrArray) reference_samples = samples_of(comparison, comparison->reference);
    for (size_t i = 0; i < comparison->entries->len; i++) {
        Entry *entry = comparison->entries->pdata[i];
        g_autoptr(GPtrArray) samples = entry == comparison->reference ? g_ptr_array_ref(reference_samples)
                                                                      : samples_of(comparison, entry);
        estimate_entry(comparison, entry, samples, reference_samples);
    }
}

void comparison_free(Comparison *comparison) {
    g_ptr_array_unref(comparison->entries);
    words_free(comparison->dropped);
    g_free(comparison);
}

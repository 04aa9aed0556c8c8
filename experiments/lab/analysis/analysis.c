#include "experiments/lab/analysis/analysis.h"

#include "experiments/lab/analysis/lineup.h"

static Quantity time_in(const Analysis *analysis) {
    return quantity_of(analysis->results->plan->span, "wall_ms");
}

// A slice with one entry compares nothing.
static void keep_slice(Analysis *analysis, Comparison *slice, size_t reference) {
    if (slice->entries->len < 2) {
        comparison_free(slice);
        return;
    }
    comparison_estimate(slice, time_in(analysis), reference);
    g_ptr_array_add(analysis->slices, slice);
}

static void add_axis_slice(Analysis *analysis, size_t reference, size_t axis, const char *subject) {
    const Plan *plan = analysis->results->plan;
    const Configuration *centre = plan_configuration(plan, reference);
    Comparison *slice = comparison_new(analysis->results, subject, centre->heap,
                                       lineup_held_levels(plan, centre, AXIS_BIT(axis)));
    for (size_t i = 0; i < plan->configurations->len; i++) {
        const Configuration *other = plan_configuration(plan, i);
        if (g_str_equal(other->heap, centre->heap) && configuration_agrees(centre, other, AXIS_BIT(axis))) {
            comparison_add(slice, i, words_at(other->levels, axis));
        }
    }
    keep_slice(analysis, slice, reference);
}

// What polling costs can be told only against no polling, which needs a collector that never stops threads.
static void add_polling_slice(Analysis *analysis, size_t reference) {
    const Plan *plan = analysis->results->plan;
    const Configuration *centre = plan_configuration(plan, reference);
    for (size_t i = 0; i < plan->configurations->len; i++) {
        const Configuration *other = plan_configuration(plan, i);
        if (i != reference && !configuration_is_baseline(other) && g_str_equal(other->heap, centre->heap) &&
            g_str_equal(words_at(other->levels, AXIS_SAFEPOINT), "none") &&
            configuration_agrees(centre, other, AXIS_BIT(AXIS_GC) | AXIS_BIT(AXIS_SAFEPOINT))) {
            add_axis_slice(analysis, i, AXIS_SAFEPOINT, "polling overhead");
        }
    }
}

static void add_vm_slice(Analysis *analysis, size_t reference) {
    const Plan *plan = analysis->results->plan;
    const Configuration *centre = plan_configuration(plan, reference);
    Comparison *slice =
        comparison_new(analysis->results, "VM", centre->heap, lineup_held_levels(plan, centre, 0));
    for (size_t i = 0; i < plan->configurations->len; i++) {
        const Configuration *other = plan_configuration(plan, i);
        if (g_str_equal(other->heap, centre->heap) && (i == reference || configuration_is_baseline(other))) {
            comparison_add(slice, i, other->vm);
        }
    }
    keep_slice(analysis, slice, reference);
}

static void add_heap_slice(Analysis *analysis, size_t reference) {
    const Plan *plan = analysis->results->plan;
    const Configuration *centre = plan_configuration(plan, reference);
    Comparison *slice = comparison_new(analysis->results, "heap", NULL, lineup_held_levels(plan, centre, 0));
    for (size_t i = 0; i < plan->configurations->len; i++) {
        const Configuration *other = plan_configuration(plan, i);
        if (configuration_agrees(centre, other, 0)) comparison_add(slice, i, other->heap);
    }
    keep_slice(analysis, slice, reference);
}

// Returns the heap's reference: the plan's, or the first configuration if the spec excluded that one.
static size_t add_overall(Analysis *analysis, const char *heap) {
    const Plan *plan = analysis->results->plan;
    Comparison *overall = comparison_new(analysis->results, "configuration", heap, "");
    size_t reference = 0;
    for (size_t i = 0; i < plan->configurations->len; i++) {
        const Configuration *configuration = plan_configuration(plan, i);
        if (!g_str_equal(configuration->heap, heap)) continue;
        if (configuration->is_reference || overall->entries->len == 0) reference = i;
        comparison_add(overall, i, configuration->label);
    }
    comparison_estimate(overall, time_in(analysis), reference);
    g_ptr_array_add(analysis->overall, overall);
    return reference;
}

Analysis *analysis_new(const Results *results) {
    const Plan *plan = results->plan;
    Analysis *analysis = g_malloc(sizeof *analysis);
    analysis->results = results;
    analysis->overall = g_ptr_array_new_with_free_func((GDestroyNotify)comparison_free);
    analysis->slices = g_ptr_array_new_with_free_func((GDestroyNotify)comparison_free);

    g_autoptr(Words) heaps = words_new();
    size_t reference = 0;
    for (size_t i = 0; i < plan->configurations->len; i++) {
        const char *heap = plan_configuration(plan, i)->heap;
        if (words_contain(heaps, heap)) continue;
        words_add(heaps, heap);
        reference = add_overall(analysis, heap);
        size_t axis_count = plan_configuration(plan, reference)->levels->len;
        for (size_t axis = 0; axis < axis_count; axis++)
            add_axis_slice(analysis, reference, axis, words_at(plan->axes, axis));
        add_polling_slice(analysis, reference);
        add_vm_slice(analysis, reference);
    }
    // Heaps are measured against the last one listed, which is usually the roomiest.
    add_heap_slice(analysis, reference);
    analysis->centre = plan_configuration(plan, reference);
    return analysis;
}

bool analysis_spans_slices(const Analysis *analysis, const Comparison *overall) {
    size_t most_entries = 1;
    for (size_t i = 0; i < analysis->slices->len; i++) {
        const Comparison *slice = analysis->slices->pdata[i];
        if (g_strcmp0(slice->heap, overall->heap) == 0) most_entries = MAX(most_entries, slice->entries->len);
    }
    return overall->entries->len > most_entries;
}

bool analysis_is_prominent(const Analysis *analysis, const Comparison *comparison) {
    size_t count = analysis->overall->len;
    if (count <= 3) return true;
    const Comparison *middle = analysis->overall->pdata[(count - 1) / 2];
    return g_strcmp0(comparison->heap, middle->heap) == 0 ||
           g_strcmp0(comparison->heap, analysis->centre->heap) == 0;
}

void analysis_free(Analysis *analysis) {
    g_ptr_array_unref(analysis->overall);
    g_ptr_array_unref(analysis->slices);
    g_free(analysis);
}

#include "experiments/lab/analysis/analysis.h"

static const size_t NO_AXIS = SIZE_MAX;

static bool agree_except_on(const Configuration *one, const Configuration *other, size_t free_axis) {
    if (!g_str_equal(one->vm, other->vm)) return false;
    for (size_t axis = 0; axis < one->levels->len; axis++) {
        if (axis != free_axis && !g_str_equal(words_at(one->levels, axis), words_at(other->levels, axis))) {
            return false;
        }
    }
    return true;
}

static bool axis_varies(const Plan *plan, const Configuration *centre, size_t axis) {
    for (size_t i = 0; i < plan->configurations->len; i++) {
        const Words *levels = plan_configuration(plan, i)->levels;
        if (levels->len > 0 && !g_str_equal(words_at(levels, axis), words_at(centre->levels, axis))) {
            return true;
        }
    }
    return false;
}

static const char *held_levels(const Plan *plan, const Configuration *centre, size_t free_axis) {
    g_autoptr(Words) held = words_new();
    for (size_t axis = 0; axis < centre->levels->len; axis++) {
        if (axis == free_axis || !axis_varies(plan, centre, axis)) continue;
        words_add(held, text_format("%s %s", words_at(plan->axes, axis), words_at(centre->levels, axis)));
    }
    return words_join(held, ", ");
}

// A slice with one entry compares nothing.
static void keep_slice(Analysis *analysis, Comparison *slice, size_t reference) {
    if (slice->entries->len < 2) {
        comparison_free(slice);
        return;
    }
    comparison_estimate(slice, METRIC_WALL_MS, reference);
    g_ptr_array_add(analysis->slices, slice);
}

static void add_axis_slice(Analysis *analysis, size_t reference, size_t axis) {
    const Plan *plan = analysis->results->plan;
    const Configuration *centre = plan_configuration(plan, reference);
    Comparison *slice = comparison_new(analysis->results, words_at(plan->axes, axis), centre->heap,
                                       held_levels(plan, centre, axis));
    for (size_t i = 0; i < plan->configurations->len; i++) {
        const Configuration *other = plan_configuration(plan, i);
        if (g_str_equal(other->heap, centre->heap) && agree_except_on(centre, other, axis)) {
            comparison_add(slice, i, words_at(other->levels, axis));
        }
    }
    keep_slice(analysis, slice, reference);
}

static void add_vm_slice(Analysis *analysis, size_t reference) {
    const Plan *plan = analysis->results->plan;
    const Configuration *centre = plan_configuration(plan, reference);
    Comparison *slice =
        comparison_new(analysis->results, "VM", centre->heap, held_levels(plan, centre, NO_AXIS));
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
    Comparison *slice = comparison_new(analysis->results, "heap", NULL, held_levels(plan, centre, NO_AXIS));
    for (size_t i = 0; i < plan->configurations->len; i++) {
        const Configuration *other = plan_configuration(plan, i);
        if (agree_except_on(centre, other, NO_AXIS)) comparison_add(slice, i, other->heap);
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
    comparison_estimate(overall, METRIC_WALL_MS, reference);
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
        for (size_t axis = 0; axis < axis_count; axis++) add_axis_slice(analysis, reference, axis);
        add_vm_slice(analysis, reference);
    }
    // Heaps are measured against the last one listed, which is usually the roomiest.
    add_heap_slice(analysis, reference);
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

void analysis_free(Analysis *analysis) {
    g_ptr_array_unref(analysis->overall);
    g_ptr_array_unref(analysis->slices);
    g_free(analysis);
}

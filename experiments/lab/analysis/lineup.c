#include "experiments/lab/analysis/lineup.h"

static uint64_t varying_axes(const Plan *plan, const Configuration *centre) {
    uint64_t axes = 0;
    for (size_t i = 0; i < plan->configurations->len; i++) {
        const Words *levels = plan_configuration(plan, i)->levels;
        for (size_t axis = 0; axis < MIN(levels->len, centre->levels->len); axis++) {
            if (!g_str_equal(words_at(levels, axis), words_at(centre->levels, axis))) axes |= AXIS_BIT(axis);
        }
    }
    return axes;
}

const char *lineup_label(const Plan *plan, const Configuration *configuration, uint64_t axes) {
    if (configuration_is_baseline(configuration)) return configuration->vm;
    const char *prefixes[MOST_AXES] = {0};
    uint64_t named = axes & varying_axes(plan, configuration);
    for (size_t axis = 0; axis < configuration->levels->len; axis++) {
        if (named & AXIS_BIT(axis))
            prefixes[axis] = axis < MODULE_AXIS_COUNT ? "" : text_format("%s=", words_at(plan->axes, axis));
    }
    return configuration_label(configuration->levels, prefixes);
}

const char *lineup_held_levels(const Plan *plan, const Configuration *centre, uint64_t free_axes) {
    g_autoptr(Words) held = words_new();
    uint64_t named = ~free_axes & varying_axes(plan, centre);
    for (size_t axis = 0; axis < centre->levels->len; axis++) {
        if (named & AXIS_BIT(axis))
            words_add(held, text_format("%s %s", words_at(plan->axes, axis), words_at(centre->levels, axis)));
    }
    return words_join(held, ", ");
}

Lineup *lineup_around(const Plan *plan, const Configuration *centre, uint64_t free_axes,
                      bool with_baselines) {
    Lineup lineup = {g_ptr_array_new(), words_new()};
    for (size_t i = 0; i < plan->configurations->len; i++) {
        const Configuration *other = plan_configuration(plan, i);
        bool is_new = configuration_is_baseline(other) ? with_baselines
                                                       : configuration_agrees(centre, other, free_axes);
        for (size_t m = 0; is_new && m < lineup.members->len; m++)
            is_new = !configuration_agrees(lineup.members->pdata[m], other, 0);
        if (!is_new) continue;
        g_ptr_array_add(lineup.members, (Configuration *)other);
        words_add(lineup.labels, lineup_label(plan, other, free_axes));
    }
    return g_memdup2(&lineup, sizeof lineup);
}

const Cell *lineup_cell(const Lineup *lineup, const Results *results, size_t member, const char *heap,
                        size_t workload) {
    size_t index = plan_find_configuration(results->plan, lineup->members->pdata[member], heap);
    return index < results->plan->configurations->len ? results_cell(results, index, workload) : NULL;
}

void lineup_free(Lineup *lineup) {
    g_ptr_array_unref(lineup->members);
    words_free(lineup->labels);
    g_free(lineup);
}

Words *lineup_heaps(const Plan *plan) {
    Words *heaps = words_new();
    for (size_t i = 0; i < plan->configurations->len; i++)
        words_add_once(heaps, plan_configuration(plan, i)->heap);
    return heaps;
}

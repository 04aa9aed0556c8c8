#include "experiments/lab/spec/design.h"

// NULL where the key does not apply, as with an axis on a baseline.
static const char *value_for(const Spec *spec, const Configuration *configuration, const Workload *workload,
                             const char *key) {
    if (g_str_equal(key, "workload")) return workload->name;
    if (g_str_equal(key, "heap")) return configuration->heap;
    if (g_str_equal(key, "vm")) return configuration->vm;
    for (size_t i = 0; i < configuration->levels->len; i++) {
        const Axis *axis = spec->axes->pdata[i];
        if (g_str_equal(key, axis->name)) return words_at(configuration->levels, i);
    }
    return NULL;
}

static bool matches(GHashTable *exclusion, const Spec *spec, const Configuration *configuration,
                    const Workload *workload) {
    GHashTableIter conditions;
    void *key = NULL;
    void *values = NULL;
    g_hash_table_iter_init(&conditions, exclusion);
    while (g_hash_table_iter_next(&conditions, &key, &values)) {
        const char *value = value_for(spec, configuration, workload, key);
        if (!value || !words_contain(values, value)) return false;
    }
    return true;
}

bool design_excludes(const Spec *spec, const Configuration *configuration, const Workload *workload) {
    for (size_t i = 0; i < spec->exclusions->len; i++) {
        if (matches(spec->exclusions->pdata[i], spec, configuration, workload)) return true;
    }
    return false;
}

static void add_unless_excluded(const Spec *spec, Configuration *configuration, GPtrArray *configurations) {
    for (size_t i = 0; i < spec->workloads->len; i++) {
        if (design_excludes(spec, configuration, spec->workloads->pdata[i])) continue;
        g_ptr_array_add(configurations, configuration);
        return;
    }
    configuration_free(configuration);
}

static const char *label_for(const Spec *spec, const Words *levels) {
    const char *prefixes[MOST_AXES] = {0};
    for (size_t i = 0; i < levels->len; i++) {
        const Axis *axis = spec->axes->pdata[i];
        if (axis->values->len > 1) prefixes[i] = i < MODULE_AXIS_COUNT ? "" : axis->option;
    }
    return configuration_label(levels, prefixes);
}

// Extends `levels` in every way that the design allows. `departures` counts those that are off centre.
static void add_combinations(const Spec *spec, const Heap *heap, Words *levels, size_t departures,
                             GPtrArray *configurations) {
    if (spec->design == DESIGN_ONE_AT_A_TIME && departures > 1) return;
    if (levels->len == spec->axes->len) {
        Configuration *configuration =
            configuration_new(CUPPER_VM_NAME, label_for(spec, levels), heap->label);
        words_add_all(configuration->levels, levels);
        configuration->is_reference = departures == 0;
        add_unless_excluded(spec, configuration, configurations);
        return;
    }
    const Axis *axis = spec->axes->pdata[levels->len];
    for (size_t i = 0; i < axis->values->len; i++) {
        const char *value = words_at(axis->values, i);
        words_add(levels, value);
        add_combinations(spec, heap, levels, departures + !g_str_equal(value, axis->centre), configurations);
        g_ptr_array_remove_index(levels, levels->len - 1);
    }
}

GPtrArray *design_configurations(const Spec *spec) {
    GPtrArray *configurations = g_ptr_array_new_with_free_func((GDestroyNotify)configuration_free);
    for (size_t h = 0; h < spec->heaps->len; h++) {
        const Heap *heap = spec->heaps->pdata[h];
        g_autoptr(Words) levels = words_new();
        add_combinations(spec, heap, levels, 0, configurations);
        for (size_t b = 0; b < spec->baselines->len; b++) {
            const Baseline *baseline = spec->baselines->pdata[b];
            add_unless_excluded(spec, configuration_new(baseline->name, baseline->name, heap->label),
                                configurations);
        }
    }
    return configurations;
}

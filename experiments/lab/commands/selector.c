#include "experiments/lab/commands/selector.h"

#include "experiments/lab/analysis/lineup.h"
#include "experiments/lab/base/error.h"

#include <string.h>

static Configuration *copy_of(const Configuration *model) {
    Configuration *copy = configuration_new(model->vm, model->label, NULL);
    words_add_all(copy->levels, model->levels);
    return copy;
}

static Words *levels_on(const Plan *plan, size_t axis) {
    Words *values = words_new();
    for (size_t i = 0; i < plan->configurations->len; i++) {
        const Words *levels = plan_configuration(plan, i)->levels;
        if (levels->len > 0) words_add_once(values, words_at(levels, axis));
    }
    return values;
}

static bool apply(const Plan *plan, const char *term, Configuration *configuration, GError **error) {
    g_autoptr(Words) keys = words_new();
    words_add_all(keys, plan->axes);
    words_add(keys, "heap");
    const char *key = text_take(g_strndup(term, strcspn(term, "=")));
    size_t axis = words_find(keys, key);
    if (axis == keys->len) return lab_fail(error, "%s", text_unknown_word("axis", key, words_vector(keys)));
    const char *value = g_intern_string(term + MIN(strlen(key) + 1, strlen(term)));
    bool is_heap = axis == plan->axes->len;
    g_autoptr(Words) valid = is_heap ? lineup_heaps(plan) : levels_on(plan, axis);
    if (!words_contain(valid, value))
        return lab_fail(error, "%s", text_unknown_word(key, value, words_vector(valid)));
    if (is_heap) {
        configuration->heap = value;
    } else if (axis < configuration->levels->len) {
        configuration->levels->pdata[axis] = (char *)value;
    }
    return true;
}

Configuration *selector_parse(const Plan *plan, const char *text, GError **error) {
    const Configuration *reference = plan_configuration(plan, 0);
    g_autoptr(Words) labels = words_new();
    for (size_t i = 0; i < plan->configurations->len; i++) {
        const Configuration *configuration = plan_configuration(plan, i);
        if (g_str_equal(configuration->label, text)) return copy_of(configuration);
        if (configuration->is_reference) reference = configuration;
        words_add_once(labels, configuration->label);
    }
    if (g_str_equal(text, CUPPER_VM_NAME) && !configuration_is_baseline(reference)) return copy_of(reference);
    if (!strchr(text, '=')) {
        lab_fail(error, "%s", text_unknown_word("configuration", text, words_vector(labels)));
        return NULL;
    }
    g_autoptr(Configuration) configuration = copy_of(reference);
    g_auto(GStrv) terms = g_strsplit(text, ",", -1);
    for (char **term = terms; *term; term++) {
        if (!apply(plan, g_strchomp(g_strchug(*term)), configuration, error)) return NULL;
    }
    return g_steal_pointer(&configuration);
}

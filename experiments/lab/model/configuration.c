#include "experiments/lab/model/configuration.h"

#include <string.h>

Configuration *configuration_new(const char *vm, const char *label, const char *heap) {
    Configuration *configuration = g_malloc(sizeof *configuration);
    *configuration = (Configuration){.vm = vm, .label = label, .heap = heap, .levels = words_new()};
    return configuration;
}

bool configuration_is_baseline(const Configuration *configuration) {
    return strcmp(configuration->vm, CUPPER_VM_NAME) != 0;
}

bool configuration_agrees(const Configuration *one, const Configuration *other, uint64_t free_axes) {
    if (!g_str_equal(one->vm, other->vm) || one->levels->len != other->levels->len) return false;
    for (size_t axis = 0; axis < one->levels->len; axis++) {
        bool is_free = free_axes >> axis & 1;
        if (!is_free && !g_str_equal(words_at(one->levels, axis), words_at(other->levels, axis)))
            return false;
    }
    return true;
}

const char *configuration_label(const Words *levels, const char *const *prefixes) {
    g_autoptr(Words) parts = words_new();
    for (size_t i = 0; i < levels->len; i++) {
        if (prefixes[i]) words_add(parts, text_format("%s%s", prefixes[i], words_at(levels, i)));
    }
    return parts->len > 0 ? words_join(parts, " / ") : CUPPER_VM_NAME;
}

void configuration_free(Configuration *configuration) {
    words_free(configuration->levels);
    g_free(configuration);
}

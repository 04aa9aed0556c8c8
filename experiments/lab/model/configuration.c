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

void configuration_free(Configuration *configuration) {
    words_free(configuration->levels);
    g_free(configuration);
}

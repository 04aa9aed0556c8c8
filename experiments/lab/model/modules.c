#include "experiments/lab/model/modules.h"

#include "experiments/lab/base/error.h"

#include <jansson.h>

const ModuleAxisInfo module_axes[MODULE_AXIS_COUNT] = {
    [AXIS_GC] = {"gc", "-XX:GC="},
    [AXIS_DISPATCH] = {"dispatch", "-XX:Dispatch="},
    [AXIS_SAFEPOINT] = {"safepoint", "-XX:Safepoint="},
    [AXIS_TRANSLATION] = {"translation", "-XX:Translation="},
};

static bool read_axis(Modules *modules, size_t axis, const json_t *root, GError **error) {
    const json_t *entry = json_object_get(root, module_axes[axis].name);
    const json_t *values = json_object_get(entry, "values");
    modules->values[axis] = words_new();
    for (size_t i = 0; i < json_array_size(values); i++) {
        const char *value = json_string_value(json_array_get(values, i));
        if (value) words_add(modules->values[axis], value);
    }
    const char *preferred = g_intern_string(json_string_value(json_object_get(entry, "default")));
    modules->defaults[axis] = preferred;
    if (preferred && words_contain(modules->values[axis], preferred)) return true;
    return lab_fail(error, "-XX:Modules did not list the modules of '%s'; is this VM Cupper?",
                    module_axes[axis].name);
}

Modules *modules_parse(const char *json, GError **error) {
    json_auto_t *root = json_loads(json, 0, NULL);
    Modules *modules = g_malloc0(sizeof *modules);
    for (size_t axis = 0; axis < MODULE_AXIS_COUNT; axis++) {
        if (read_axis(modules, axis, root, error)) continue;
        modules_free(modules);
        return NULL;
    }
    return modules;
}

void modules_free(Modules *modules) {
    for (size_t axis = 0; axis < MODULE_AXIS_COUNT; axis++) words_free(modules->values[axis]);
    g_free(modules);
}

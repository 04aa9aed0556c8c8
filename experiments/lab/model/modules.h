// The four axes along which the VM has modules. The modules themselves are the VM's to name.
#pragma once

#include "experiments/lab/base/text.h"

typedef enum { AXIS_GC, AXIS_DISPATCH, AXIS_SAFEPOINT, AXIS_TRANSLATION, MODULE_AXIS_COUNT } ModuleAxis;

typedef struct {
    const char *name;   // In specs, in runs.csv, in -XX:Modules and in the stats file.
    const char *option; // What precedes the module's name on the command line.
} ModuleAxisInfo;

extern const ModuleAxisInfo module_axes[MODULE_AXIS_COUNT];

// What one build of the VM offers.
typedef struct {
    const char *defaults[MODULE_AXIS_COUNT];
    Words *values[MODULE_AXIS_COUNT];
} Modules;

// Reads the output of `cupper -XX:Modules`.
Modules *modules_parse(const char *json, GError **error);
void modules_free(Modules *modules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Modules, modules_free)

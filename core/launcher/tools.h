// The programs in a JDK's bin folder. Each is the same launcher with a few arguments built in.
#pragma once

#include "core/base/util.h"

enum { MAX_TOOL_OPTIONS = 4 };

typedef struct Tool {
    const char *name;
    const char *main;                      // "module/class"; NULL for `java`, whose user names it.
    const char *options[MAX_TOOL_OPTIONS]; // For the VM, each with -J in front.
    const char *default_argument; // An "--option=value" for the tool, unless its user gives that option.
} Tool;

// Returns NULL if the name is not that of a known tool.
const Tool *tool_named(const char *name);

// Collectors that are built outside the tree, and loaded with -XX:GC=PATH. docs/collectors.md shows how.
#pragma once

#include "core/model/collector.h"

// A plug-in ends with this, where a built-in collector has its line in the registry.
#define PLUGIN_COLLECTOR(descriptor)                          \
    __attribute__((constructor)) static void announce(void) { \
        plugin_announce(&(descriptor));                       \
    }

void plugin_announce(const Collector *descriptor);

// Whether the value of -XX:GC names a file, and not a built-in collector.
bool plugin_is_path(const char *value);
// A plug-in that cannot be used ends the process with a message.
const Collector *plugin_load(const char *path);

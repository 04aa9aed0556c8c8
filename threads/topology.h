// The machine's processors, caches and memory nodes, through hwloc.
// Reading the topology takes milliseconds, so it is done only when something asks.
#pragma once

#include <hwloc.h>

#include "core/base/util.h"

// A count or size is 0, and the model NULL, where hwloc does not know it.
typedef struct Topology {
    const char *cpu_model;
    uint32_t packages;
    uint32_t cores;
    uint32_t hardware_threads;
    uint32_t numa_nodes;
    uint64_t l2_bytes;
    uint64_t l3_bytes;
} Topology;

Topology topology_describe(void);
// The part of the machine that the process could run on when this was first asked.
hwloc_topology_t topology_usable(void);

// The machine's processors, caches and memory nodes, and the placing of threads on them, through hwloc.
// Reading the topology takes milliseconds, so it is done only when something asks.
#pragma once

#include "core/base/util.h"

typedef enum PinPolicy {
    PIN_NONE,
    PIN_COMPACT,
    PIN_SPREAD,
    PIN_POLICY_COUNT,
} PinPolicy;

extern const char *const pin_policy_names[PIN_POLICY_COUNT] INTERNAL;
extern const char *const pin_policy_summaries[PIN_POLICY_COUNT] INTERNAL;
extern PinPolicy pin_policy INTERNAL;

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
// The OS index of the processor that a policy gives to the thread that starts `number`th, from 0.
uint32_t topology_cpu_for(PinPolicy policy, uint32_t number);
// Binds the calling thread as `pin_policy` says.
void topology_place_current_thread(void);

// Chooses the CPUs that every run of a sweep is confined to.
#pragma once

#include "experiments/lab/base/text.h"

#include <sched.h>

// Takes `count` of the CPUs that the lab may use: one hardware thread of each core before a second of any,
// from one NUMA node before the next, and CPU 0, which serves most interrupts, last. A count of 0 takes all
// those of one node.
bool pinning_choose(size_t count, cpu_set_t *cpus, GError **error);

// "2-3,6".
const char *pinning_format(const cpu_set_t *cpus);

// Fails unless the lab may use every CPU in the list.
bool pinning_parse(const char *list, cpu_set_t *cpus);

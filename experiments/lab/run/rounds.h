// Makes those of a plan's runs that the folder does not hold yet.
#pragma once

#include "experiments/lab/run/sweep.h"

// A share of a sweep. Each round of each workload belongs to one shard, so that the runs which are compared
// with each other are made on one machine.
typedef struct {
    uint32_t index; // From 0.
    uint32_t count; // 0 stands for the whole sweep on one machine.
} Shard;

// The Slots still to run, in order. A shard makes again all of a round that another host left unfinished.
GArray *rounds_missing(const Sweep *sweep, Shard shard);

// Fails only if the lab cannot go on. Runs that fail are on record, for the report to show.
bool rounds_run(const Sweep *sweep, Shard shard, GError **error);

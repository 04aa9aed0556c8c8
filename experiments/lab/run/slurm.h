// Spreads a sweep over a Slurm job array.
//
// No SQLite file is written from two hosts. The submitting lab writes DIR/results.db and a seed, which tells
// the shards what is on record already. Each task reads the seed and writes a folder of its own under
// DIR/shards. When the array has left the queue, the submitting lab takes the runs from copies of their
// files.
#pragma once

#include "experiments/lab/run/rounds.h"

typedef struct {
    const Words *task_command; // Takes --out and --shard after it.
    const Words *sbatch_options;
    uint32_t shard_count; // 0 leaves it to the lab.
} SlurmRequest;

// Waits for an array that an earlier lab submitted, if there is one, and takes in its runs.
bool slurm_collect(const Folder *folder, GError **error);

// Submits the runs that are missing, and collects them.
bool slurm_run(const Sweep *sweep, const SlurmRequest *request, GError **error);

// Whether the folder has shards that have not been collected.
bool slurm_has_shards(const char *directory);

// For a task, before it opens its sweep.
bool slurm_take_seed(const Folder *shard_folder, GError **error);

// Refuses the options for sbatch that would hide the job from the lab, or that the lab sets itself.
bool slurm_check_options(const Words *sbatch_options, GError **error);

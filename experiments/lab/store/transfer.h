// Copies runs from one results.db into another. A run is known by its identity, its host and the time that
// it ended, so copying twice adds nothing.
#pragma once

#include "experiments/lab/store/database.h"

typedef enum {
    // For a shard about to start: every measurement, without the bulky transcripts.
    TRANSFER_SEED,
    // From a shard: the runs that it made itself, which replace any others in their rounds.
    TRANSFER_SHARD,
    // From another sweep: the runs of its plan. If any finds its round taken, all move to later rounds.
    TRANSFER_MERGE,
} TransferKind;

typedef struct {
    size_t copied;       // Timed runs.
    uint32_t last_round; // The latest round of the target that holds a timed run of the source.
} Transferred;

// In one transaction. `rounds` is the number of the target's rounds, and matters only to a merge.
bool transfer_runs(Database *source, Database *target, TransferKind kind, uint32_t rounds, Transferred *done,
                   GError **error);

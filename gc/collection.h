// One collection, as the framework hands it to the collector and as it is recorded afterwards.
#pragma once

#include "core/base/vector.h"
#include "core/model/collector.h"

typedef enum Phase {
    PHASE_STOP,       // Waiting for the threads to stop.
    PHASE_PREPARE,    // Clearing marks and choosing what to move.
    PHASE_ROOTS,      // Visiting the roots, and the remembered set if there is one.
    PHASE_TRACE,      // Finding all that they reach.
    PHASE_REFERENCES, // java.lang.ref, weak handles, and unloading classes.
    PHASE_RECLAIM,    // Freeing memory.
    PHASE_VERIFY,     // -XX:+VerifyHeap.
    PHASE_COUNT,
} Phase;

extern const char *const phase_names[PHASE_COUNT] INTERNAL;

// The memory that the VM has at one moment.
typedef struct Footprint {
    size_t heap_bytes; // The heap's size, used or not.
    size_t metadata_bytes;
} Footprint;

struct Collection {
    Effort effort;
    const char *cause;
    int64_t start; // Nanoseconds of uptime, like the other times.
    int64_t duration;
    int64_t phases[PHASE_COUNT];
    size_t bytes_before;
    Footprint footprint_before;
    Footprint footprint_after;

    // The collector clears this if it looks at only the young objects.
    bool full;
    // Tracing adds the size of each object that it finds. The collector adds any that it did not look at.
    size_t bytes_after;
};

// Charges the time since the last such call to `phase`.
void collection_end_phase(Collection *collection, Phase phase);

// Totals since the start, by whether the collection was full. Any thread may read them.
typedef struct CollectionTotals {
    _Atomic uint64_t count;
    _Atomic int64_t duration;
    Collection last; // Only for a thread in Java, as it changes while the world is stopped.
} CollectionTotals;

extern CollectionTotals collection_totals[2] INTERNAL;

// Every collection so far, if there is a stats file to write. Guarded by the world lock.
typedef VECTOR(Collection) Collections;
extern Collections collection_history INTERNAL;

// If set, it is told of each finished collection while the world is still stopped.
extern void (*_Atomic collection_observer)(const Collection *collection) INTERNAL;

// Counts a finished collection, and prints it for -Xlog:gc.
void collection_record(const Collection *collection);

// One pause, as the framework hands it to the collector and as it is recorded afterwards.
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
    PHASE_COMPACT,    // Sliding objects together.
    PHASE_VERIFY,     // -XX:+VerifyHeap.
    PHASE_COUNT,
} Phase;

extern const char *const phase_names[PHASE_COUNT] INTERNAL;

typedef enum PauseKind {
    PAUSE_FULL,       // A collection of the whole heap.
    PAUSE_YOUNG,      // A collection of the young objects.
    PAUSE_FINAL_MARK, // The end of a concurrent collection.
    // These complete no collection.
    PAUSE_INITIAL_MARK, // The start of a concurrent collection.
    PAUSE_FLUSH,        // An attempt to end one, which found that there is more to mark.
    PAUSE_WAIT,         // One thread waits for memory, while the others may run.
    PAUSE_KIND_COUNT,
} PauseKind;

// As the stats file spells them.
extern const char *const pause_kind_names[PAUSE_KIND_COUNT] INTERNAL;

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
    int64_t cpu_time; // Of the whole process, while the world was stopped.
    size_t bytes_before;
    Footprint footprint_before;
    Footprint footprint_after;

    // The collector changes this, before it traces, if it does less than a full collection.
    PauseKind kind;
    // For PAUSE_FINAL_MARK, the time that the marking thread has worked since the initial mark.
    int64_t concurrent_duration;
    size_t remembered; // In a young collection, the cards, objects or fields in the remembered set.
    uint32_t workers;  // How many had work.
    // Tracing adds the size of each object that it finds. The collector adds any that it did not look at.
    size_t bytes_after;
};

ALWAYS_INLINE bool collection_is_complete(const Collection *collection) {
    return collection->kind <= PAUSE_FINAL_MARK;
}

ALWAYS_INLINE bool collection_is_young(const Collection *collection) {
    return collection->kind == PAUSE_YOUNG;
}

// Charges the time since the last such call to `phase`.
void collection_end_phase(Collection *collection, Phase phase);

// Totals since the start, of the young collections and then of all other pauses. Any thread may read them.
typedef struct CollectionTotals {
    _Atomic uint64_t count;   // Of those that are complete.
    _Atomic int64_t duration; // As in HotSpot's beans, from when the threads have stopped.
    Collection last;          // Only for a thread in Java, as it changes while the world is stopped.
} CollectionTotals;

extern CollectionTotals collection_totals[2] INTERNAL;

// Every pause so far, if there is a file to write them to. Guarded by the world lock.
typedef VECTOR(Collection) Collections;
extern Collections collection_history INTERNAL;

// If set, it is told of each finished collection while the world is still stopped.
extern void (*_Atomic collection_observer)(const Collection *collection) INTERNAL;

// The number of the collection that is in progress or comes next, from 0.
uint64_t collection_number(void);
// Counts a finished pause, and prints it for -Xlog:gc. The caller holds the world lock.
void collection_record(const Collection *collection);

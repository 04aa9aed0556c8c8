// Files each finished run in results.db, and finds those already there.
#pragma once

#include "experiments/lab/model/measurement.h"
#include "experiments/lab/store/database.h"

// All that is kept about a run besides its measurement. The strings are only borrowed.
typedef struct {
    const char *identity;
    bool is_timed; // False for a pilot run, or a probe in the search for a minimum heap.
    const char *machine;
    double load;
    double timeout_seconds;
    const char *command;
    const char *directory;
    const char *stdout_tail;
    const char *stderr_tail;
    const char *stats; // The stats file, or NULL.
} Transcript;

// One transaction: whenever the lab dies, a run is on record either whole or not at all.
bool record_run(Database *database, const Measurement *measurement, const Transcript *transcript,
                GError **error);

typedef struct {
    Outcome outcome;
    double wall_ms;
    const char *host;
} Recalled;

// Whether the run is on record, and how it ended. A time-out under a limit shorter than `timeout_seconds`
// does not count, since the run may yet finish.
bool record_find(Database *database, const char *identity, uint32_t invocation, double timeout_seconds,
                 Recalled *run);

bool record_find_transcript(Database *database, const char *identity, uint32_t invocation,
                            Transcript *transcript);

// The latest minimum heap found for a workload and a collector.
typedef struct {
    const char *identity; // Of all that the search depended on.
    uint64_t bytes;
} HeapSearchRecord;

bool record_find_heap_search(Database *database, const char *workload, const char *gc,
                             HeapSearchRecord *search);
bool record_heap_search(Database *database, const char *workload, const char *gc, HeapSearchRecord search,
                        GError **error);

// What a program printed on HotSpot. The caller drops the reference; NULL if nothing is on record.
GBytes *record_find_expected_output(Database *database, const char *identity);
bool record_expected_output(Database *database, const char *identity, GBytes *output, GError **error);

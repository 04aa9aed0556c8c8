// Safepoints and handshakes as JSON, for the stats file and the timeline. The world lock is held.
#pragma once

#include <jansson.h>

#include "threads/stop_record.h"

// The running totals of one kind of stop.
typedef struct StopMark {
    size_t count;
    uint64_t polls_taken;
} StopMark;

StopMark stop_mark_now(StopKind kind);
// The number of stops between two marks, and the distribution of their times to stop.
json_t *stops_summarize(StopKind kind, StopMark begin, StopMark end);
// Adds the record of each stop to a summary of the whole run.
void stops_add_events(json_t *summary, StopKind kind);
json_t *arrival_describe(const Arrival *arrival);

// Counts processor and kernel events with perf_event, in user mode, over a command and its descendants.
#pragma once

#include "experiments/lab/base/text.h"

enum { MOST_COUNTERS = 8 };

// The events that the lab knows, by the names that perf gives them. The list is the caller's.
Words *counters_known(void);

// Why this machine cannot count the event, or NULL if it can.
const char *counter_obstacle(const char *name);

typedef struct {
    int descriptors[MOST_COUNTERS];
} Counters;

// The counts start when a child of this process calls exec, and take in nothing of this process itself.
// `names` may be NULL. The counters last until the process ends.
Counters counters_open_for_children(const Words *names);

// A count is NAN if its event was not open, or shared the hardware with another for part of the time.
void counters_read(const Counters *counters, double counts[MOST_COUNTERS]);

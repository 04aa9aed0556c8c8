// The objects that a recorded step can reach, from the traced frames and the static fields of their classes.
// Only one thread at a time may be in here.
#pragma once

#include "dispatch/trace/probes.h"

// Appends JSON: an object's number, or else the value as text. The object becomes a root of the next graph.
void object_graph_add_value(Text *out, Value value);
// Appends, as members of a JSON object, whichever of `statics`, `objects` and `shown` have changed since last
// time.
void object_graph_add_changes(Text *out, const TracedFrame *newest);

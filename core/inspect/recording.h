// -XX:Record: a run as one HTML page, which steps through it and shows the heap across collections. The
// page's script is in page/, and describes the data that it is given.
#pragma once

#include "dispatch/trace/probes.h"

void recording_start(void);
void recording_add_step(const Thread *thread, const Step *step);
// For these two the world is stopped.
void recording_add_pause(const Collection *collection, bool is_over);
void recording_finish(void);

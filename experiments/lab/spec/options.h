// The VM options that a spec may add to a run.
#pragma once

#include "experiments/lab/base/document.h"

// Refuses an option that would contradict the run's labels or spoil its timing.
void options_check(Document *document, const Node *node, const char *option);

// Reads a list of options and checks each. HotSpot's -Xint and -Xcomp are for baselines alone, since
// on Cupper they choose a dispatcher.
Words *options_read(Document *document, const Node *node, bool for_baseline);

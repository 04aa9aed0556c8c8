// The one place that names the engines.

#include "dispatch/dispatch.h"

extern const Engine computed_goto_engine, direct_threaded_engine, switch_engine;

const Engine *const engines[] = {&direct_threaded_engine, &switch_engine, &computed_goto_engine, NULL};

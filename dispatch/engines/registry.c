// The one place that names the engines.

#include "core/base/cpu.h"
#include "dispatch/dispatch.h"

extern const Engine computed_goto_engine, direct_threaded_engine, switch_engine, tail_call_engine, jit_engine;

const Engine *const engines[] = {
#if CPU_HAS_JIT
    &jit_engine,
#endif
    &tail_call_engine, &switch_engine, &computed_goto_engine, &direct_threaded_engine, NULL};

// -XX:Trace, a line for each step: on the terminal, or as JSON in -XX:TraceFile.
#pragma once

#include "dispatch/trace/probes.h"

void trace_lines_start(void);
void trace_lines_add(const Thread *thread, const Step *step);
void trace_lines_finish(void);

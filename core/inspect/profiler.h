// -XX:Profile: a sampling profiler.
//
// The kernel's CPU timer interrupts whichever thread is running. A handler cannot read the Java stack, whose
// newest frame is known only to registers, so it holds the thread still until the profiler's own thread has
// asked it to stop. The stack is then read at its next poll. A profiler that chose the moment by itself would
// see threads mostly where the scheduler preempts them.
#pragma once

#include <stdbool.h>

void profiler_start(void);
// The first call forgets the samples so far, which are of the JDK's boot.
void profiler_note_program(void);
// For these two the caller holds the world lock.
void profiler_note_pause(bool is_over);
void profiler_finish(void);

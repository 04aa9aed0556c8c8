// Making better code for one entry of some baseline code, in two stages. The caller has set the method's
// `History.is_being_optimized`, and the second stage clears it.
#pragma once

#include "core/model/thread.h"

typedef struct Compilation Compilation;

// Whether the method's better code comes from the optimiser, and not from a copy of the baseline code.
bool compilation_optimizes(const Code *baseline);

// Reads the code, its profile and the constants in the heap; no collection may run meanwhile. It gives up
// at once, and returns NULL, if another thread sets `must_stop`, which may be NULL.
Compilation *compilation_begin(Thread *thread, const Code *baseline, uint32_t entry,
                               const _Atomic bool *must_stop);
// Makes the code and installs it. This needs no more than that the method stays loaded.
void compilation_finish(Compilation *compilation);

// Prints a line for -XX:+PrintCompilation.
PRINTF_LIKE(3) void compilation_log(const Code *baseline, uint32_t entry, const char *format, ...);

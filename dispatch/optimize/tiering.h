// When to optimise. Baseline code counts the calls of its method and the rounds of each loop. Under an
// interpreter the thread that takes a counter to its limit does the work, so a single-threaded run is the
// same every time. The JIT leaves it to the thread of background.h.
#pragma once

#include "core/model/code.h"

struct Outline;

uint32_t tiering_call_limit(void);
uint32_t tiering_loop_limit(void);

// Has the baseline code gather some more profile at `entry`, and then try again.
void tiering_note_retirement(Code *baseline, uint32_t entry, const char *reason);

// For a loop that optimised code cannot be entered at: has the loops around it tried in its place. Returns
// false if that has been waited for long enough.
bool tiering_pass_outwards(const struct Outline *outline, uint32_t entry);

typedef struct TieringTotals {
    _Atomic uint64_t optimized; // Versions installed, and those of them that start at a loop.
    _Atomic uint64_t loops;
    _Atomic uint64_t compiled; // Those that became machine code.
    _Atomic uint64_t retired;
    _Atomic uint64_t deoptimizations;
    _Atomic int64_t nanos;            // CPU time spent optimising and compiling.
    _Atomic int64_t foreground_nanos; // For how long that held up threads of the program.
} TieringTotals;

extern TieringTotals tiering_totals INTERNAL;

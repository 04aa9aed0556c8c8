// The lives of optimised code: installing it, retiring it when it turns out wrong, and freeing it.
//
// Retired code is no longer entered, but frames that are in it go on until they return or trap. So retiring
// stops no thread, and touches no stack.
#pragma once

#include "dispatch/optimize/graph.h"
#include "dispatch/optimize/outline.h"
#include "dispatch/translate/builder.h"

// What the optimiser keeps for one method's baseline code.
typedef struct History {
    const Outline *_Atomic outline;
    atomic_flag is_being_optimized;
    _Atomic bool is_refused;       // It cannot be optimised, or inlined.
    _Atomic bool has_tangled_loop; // One that optimised code cannot be entered at.
    uint32_t versions;             // Those installed so far. Guarded by `is_being_optimized`.
    _Atomic uint32_t retirements;
    _Atomic uint32_t optimized_size; // In instructions, of the newest version.
    _Atomic uint32_t warm_size;      // At least so many of its instructions have run.
} History;

typedef struct Version {
    _Atomic Ref bar; // 0, or UINT32_MAX once an assumption has failed. See AssumptionBranch.
    _Atomic bool is_retired;
    _Atomic uint32_t traps;
    uint32_t entry; // The word of the baseline code that it starts at: 0, or the head of a loop.
    Code *code;
    size_t bytes;
    Method **assumptions;
    size_t assumption_count;
    bool is_on_stack;     // Used while freeing.
    struct Version *next; // In the list of the loader that owns the method.
} Version;

History *history_of(const Code *baseline);
// The outline from its start, which may be in `scratch`. NULL if the method is refused, or turns out to be.
const Outline *history_outline(const Code *baseline, Arena *scratch);

// Makes code of what the builder holds, and has the method use it. Returns false if one of the graph's
// assumptions has failed meanwhile. In either case the version is no longer the caller's.
bool version_install(Version *version, const Graph *graph, Builder *builder);
// The code that is in use from a word of the method's baseline code, or NULL.
const Code *version_at(const Method *method, uint32_t entry);
// `reason` is for -XX:+PrintCompilation.
void version_retire(Version *version, const char *reason);
// If much retired code has built up, stops the world and frees what no frame is in.
void versions_reclaim(Thread *thread);

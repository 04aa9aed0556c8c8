// Visiting every object that any root reaches, however weakly, without changing the heap. It uses nothing of
// the collector's, so it can check the collector's work.
#pragma once

#include "core/model/thread.h"

typedef struct Walk {
    // Optional. Sees each reference that is not null, before it is followed. For a root, `holder` is null.
    void (*visit_edge)(const struct Walk *walk, Ref holder, const Ref *slot);
    // Optional. Sees each object once.
    void (*visit_object)(const struct Walk *walk, Ref ref);
    void *context;
    const char *root_kind; // The walk sets this to a phrase for the roots that it is visiting.
} Walk;

// The world is stopped.
void walk_heap(Walk *walk);

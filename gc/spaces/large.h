// The large object space, which every collector has. Each object is a run of pages, and never moves.
//
// An object is allocated unmarked, and keeps its mark between full collections. So for a generational
// collector the unmarked ones are young, and the marked ones old. While marking runs beside the program,
// objects are allocated marked.
#pragma once

#include "core/model/thread.h"

typedef struct LargeObject {
    Ref ref;
    uint32_t pages;
    bool has_references;
} LargeObject;

// The world must be stopped to read this.
typedef VECTOR(LargeObject) LargeObjects;
extern LargeObjects large_objects INTERNAL;

// Since the start.
extern _Atomic uint64_t large_allocated_bytes INTERNAL;

// Turns pages just taken into a zeroed object of the space. It may let a collection run, so that zeroing
// gigabytes holds up no safepoint. The caller must write the header before the next.
void large_admit(Thread *thread, Ref ref, size_t bytes, bool has_references);

// Before marking, in a full collection.
void large_prepare(void);
// Frees the unmarked objects.
void large_reclaim(void);

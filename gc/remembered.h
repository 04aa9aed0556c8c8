// The remembered set: where old objects may refer to young ones. Between collections, every such slot is on a
// dirty card, or in an object or a field that the barrier has logged.
//
// The old objects are the marked ones in the mark-region and large object spaces, and have STATE_WATCHED. The
// young ones are in the bump space, or are large and unmarked.
#pragma once

#include "gc/access.h"
#include "gc/trace.h"

void remembered_start(void);
// Empties the set, and gives the trace the work of visiting its slots. Returns about how many bytes could be
// copied in the time that this will take.
size_t remembered_visit(Collection *collection, Tracer *tracer);
// Empties the set, when no young object is left.
void remembered_clear(void);
// After a young trace. It enters the slots that the trace has given to `remembered_keep`.
void remembered_refill(void);

// For the heap verifier.
bool remembered_is_old(Ref ref);
bool remembered_holds(Ref holder, const Ref *slot);

// For a slot that the trace leaves referring to a young object. It may be a root, or in another young object.
ALWAYS_INLINE void remembered_keep(Tracer *tracer, Ref *slot) {
    size_t offset = (size_t)((char *)slot - heap_base);
    if (offset < heap_address_bytes && block_kinds[offset / BLOCK_BYTES] != BLOCK_BUMP)
        vector_push(&tracer->remembered, slot);
}

ALWAYS_INLINE void remembered_watch(Ref ref) {
    _Atomic uint32_t *state = &object_at(ref)->state;
    store_relaxed(state, load_relaxed(state) | STATE_WATCHED);
}

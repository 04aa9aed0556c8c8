// Which worker may mark and forward the objects of a block without atomic operations.
//
// One such operation costs as much as all the rest of tracing a small object. But objects mostly lie beside
// those that lead to them, so most blocks are reached by one worker only. The first to reach a block owns it.
// If another follows, it waits until the owner is between two rounds, and from then on the block is shared.
#pragma once

#include "gc/pages.h"
#include "gc/workers.h"

// An entry of `block_owners` is one of these, or else OWNER_FIRST plus the number of a worker.
enum { OWNER_NONE, OWNER_ALL, OWNER_LEAVING, OWNER_FIRST };

extern _Atomic uint16_t *block_owners INTERNAL;

void ownership_start(void);
// Frees every block. Call it before a second worker joins a job.
void ownership_reset(void);
// Tell the others that a worker is not in the middle of marking or forwarding an object: just now, or for as
// long as it rests.
void ownership_pass(Tracer *tracer);
void ownership_rest(Tracer *tracer, bool is_resting);

// The part of `owns_block_of` that is out of line.
__attribute__((cold)) bool ownership_claim(Tracer *tracer, Ref ref);

// If it returns true, no other worker has changed the marks or headers of the object's block in this job, and
// none will before this one next passes.
ALWAYS_INLINE bool owns_block_of(Tracer *tracer, Ref ref) {
    if (!tracer->is_shared) return true;
    uint32_t owner = block_owners[block_index(ref)];
    if (likely(owner == tracer->owner_id)) return true;
    return unlikely(owner != OWNER_ALL) && ownership_claim(tracer, ref);
}

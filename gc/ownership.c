#include "gc/ownership.h"

#include <string.h>

// A worker stops claiming blocks if, beyond the first few, it has had to wait for more than one in so many.
enum { FREE_WAITS = 16, CLAIMS_PER_WAIT = 4 };
// In `Tracer.passes`.
enum { WORKING = 1, PASS = 2 };

_Atomic uint16_t *block_owners;

void ownership_start(void) {
    block_owners = pages_side_table(BLOCK_BYTES / sizeof *block_owners);
}

void ownership_reset(void) {
    memset((void *)block_owners, OWNER_NONE, block_index(blocks_end) * sizeof *block_owners);
    each_tracer(tracer) tracer->claims = tracer->waits = 0;
}

void ownership_pass(Tracer *tracer) {
    tracer->passes += PASS;
}

void ownership_rest(Tracer *tracer, bool is_resting) {
    tracer->passes = (tracer->passes & ~(uint32_t)WORKING) + PASS + !is_resting;
}

// A worker that waits goes on passing, since another may be waiting for it.
static void await_pass(Tracer *tracer, const Tracer *owner) {
    uint32_t seen = owner->passes;
    for (uint32_t tries = 0; (seen & WORKING) != 0 && owner->passes == seen; tries++) {
        if (tries % 16 == 0) ownership_pass(tracer);
        workers_idle(tries);
    }
}

bool ownership_claim(Tracer *tracer, Ref ref) {
    // These are too few to matter, and lie beyond what `ownership_reset` clears.
    if (block_kind(ref) == BLOCK_LARGE) return false;
    _Atomic uint16_t *entry = &block_owners[block_index(ref)];
    uint16_t owner = OWNER_NONE;
    bool pays = tracer->waits < FREE_WAITS + tracer->claims / CLAIMS_PER_WAIT;
    if (atomic_compare_exchange_strong(entry, &owner, pays ? tracer->owner_id : OWNER_ALL)) {
        tracer->claims += pays;
        return pays;
    }
    if (owner >= OWNER_FIRST && atomic_compare_exchange_strong(entry, &owner, OWNER_LEAVING)) {
        tracer->waits++;
        await_pass(tracer, worker_tracer(owner - OWNER_FIRST));
        store_release(entry, OWNER_ALL);
    }
    for (uint32_t tries = 0; load_acquire(entry) != OWNER_ALL; tries++) {
        ownership_pass(tracer);
        workers_idle(tries);
    }
    return false;
}

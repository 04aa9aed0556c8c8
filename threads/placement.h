// -XX:Pin: where threads run, and which NUMA nodes hold the heap.
//
// A policy puts the processors that the process may use in an order, and these are its places. Under `none`
// nothing here does anything.
#pragma once

#include <pthread.h>

#include "core/base/util.h"

typedef enum PinPolicy {
    PIN_NONE,
    PIN_COMPACT,
    PIN_SPREAD,
    PIN_POLICY_COUNT,
} PinPolicy;

extern const char *const pin_policy_names[PIN_POLICY_COUNT] INTERNAL;
extern const char *const pin_policy_summaries[PIN_POLICY_COUNT] INTERNAL;
extern PinPolicy pin_policy INTERNAL;

// Call it once, before any thread is placed.
void placement_start(PinPolicy policy);

// Binds the calling thread to the first of the places that have the fewest threads. Returns the OS index of
// that processor, or -1 under `none`.
int32_t placement_take(void);
// Gives up the calling thread's place, if it has one, and lets it run anywhere. A thread that mostly sleeps
// calls this instead of taking a place, since it starts with the binding of its parent.
void placement_leave(void);

// The collector's helpers run while the other threads are stopped. So they get the first places, whoever has
// them, except that of the calling thread, which works too. One thread at a time may call this.
void placement_arrange_helpers(const pthread_t *helpers, uint32_t count);
// The OS index of the processor that this gives to a helper, numbered from 0.
uint32_t placement_helper_cpu(uint32_t number);

// Binds the heap's address space, of which at most `max_bytes` will be in use.
void placement_bind_heap(void *start, size_t bytes, size_t max_bytes);
// The nodes that it was bound to, as a list like "0-1,4". NULL if it was not bound.
const char *placement_heap_nodes(void);

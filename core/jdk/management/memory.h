// Memory as the management beans model it: pools, and managers that look after them.
//
// All spaces share the heap's pages and one limit, so under every collector the heap is one pool. Each pool
// and manager has one bean, made on first use and kept for good. Functions that take a thread may collect and
// throw.
#pragma once

#include "core/runtime/library.h"
#include "gc/collection.h"

typedef enum Pool { POOL_HEAP, POOL_METADATA, POOL_COUNT } Pool;

// A collector without a nursery has no MANAGER_YOUNG.
typedef enum Manager { MANAGER_YOUNG, MANAGER_FULL, MANAGER_METADATA, MANAGER_COUNT } Manager;

typedef struct Usage {
    size_t used;
    size_t committed;
} Usage;

// Keeps a new bean in `place`, unless another thread has been quicker. Returns the one that is kept.
Handle bean_keep(Handle _Atomic *place, Ref bean);

Pool pool_of_bean(Ref bean);
// What a pool held before or after a collection.
Usage pool_usage_around(Pool pool, const Collection *collection, bool after);
// A java.lang.management.MemoryUsage.
Ref pool_usage_object(Thread *thread, Pool pool, Usage usage);
// Usage falls only in collections, so these are the moments at which to look for a peak.
void pools_note_peaks(const Collection *collection);
void pool_reset_peak(const Thread *thread, Pool pool);

Handle manager_bean(Thread *thread, Manager manager);
Manager manager_of_bean(Ref bean);
Pool manager_pool(Manager manager);
// `manager` is a collector.
const CollectionTotals *manager_totals(Manager manager);
// Fills a MemoryUsage[] with an element for each pool.
void usages_fill(Thread *thread, Handle array, const Collection *collection, bool after);

// The heap as the rest of the VM sees it: allocation, and the decision to collect.
#pragma once

#include "core/model/thread.h"
#include "gc/access.h"

// The collectors, ending in NULL. The first is the default.
extern const Collector *const collectors[] INTERNAL;

// Longer arrays are refused whatever the heap's size, as on HotSpot.
enum { MAX_ARRAY_LENGTH = INT32_MAX - 2 };

// Sizes the heap from the options, and starts the collector. A bad size ends the process with a message.
void heap_start(const Collector *chosen);

// These may collect. They return a zeroed object, or 0 with OutOfMemoryError pending; an array's negative
// length gives NegativeArraySizeException.
Ref heap_new_object(Thread *thread, const Class *class);
Ref heap_new_array(Thread *thread, const Class *class, int32_t length);
// This neither collects nor throws: it returns 0 if the thread has no room at hand. `length` is not negative.
Ref heap_try_new_array(Thread *thread, const Class *class, int32_t length);

// Runs a full collection, under a collector that collects.
void heap_collect(Thread *thread, const char *cause);
// For a collector's `pace`: stops the world and calls its `collect`.
void heap_pause(Thread *thread, Effort effort, const char *cause);
// For a collector's `pace`: records that the thread has waited for memory since this uptime. It may collect.
void heap_record_wait(Thread *thread, int64_t start, const char *cause);
// Collects if metadata has grown much since the last full collection, since only that frees any.
void heap_note_metadata_growth(Thread *thread);
// Gives back what an ending thread has not used.
void heap_retire_thread(Thread *thread);

// While an array is pinned it does not move, and stays alive. Pins nest, and belong to the thread.
void heap_pin(Thread *thread, Ref array);
void heap_unpin(Thread *thread, Ref array);

// -Xmx and -Xms, and the size that the heap has now, between them.
size_t heap_max_bytes(void);
size_t heap_min_bytes(void);
size_t heap_current_bytes(void);
// What survived the last collection.
size_t heap_live_bytes(void);
// That, and what has been allocated since. Memory that other threads have taken for their next objects
// counts as allocated, here and in `heap_allocated_bytes`. `self` may be NULL.
size_t heap_used_bytes(const Thread *self);
size_t heap_peak_used_bytes(const Thread *self);
uint64_t heap_allocated_bytes(const Thread *self);
uint64_t heap_allocated_by(const Thread *self, const Thread *thread);

extern _Atomic uint64_t heap_refusals INTERNAL;
extern _Atomic uint64_t heap_classes_unloaded INTERNAL;

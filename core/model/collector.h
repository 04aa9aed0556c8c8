// The interface of a garbage collector: one of the VM's three kinds of module.
//
// A collector describes its fast paths as data. The translator reads the description and picks the
// instructions to match, so nothing here is called on a hot path.
#pragma once

#include "core/model/object.h"

typedef enum AllocatorKind {
    ALLOCATOR_BUMP,      // Take the next words of a buffer.
    ALLOCATOR_FREE_LIST, // Take the first cell of the list for the object's size.
    ALLOCATOR_CALL,      // Call the collector's `allocate`.
} AllocatorKind;

typedef enum BarrierKind {
    BARRIER_NONE,
    BARRIER_CARD,     // After storing a reference in the heap, dirty the card of the place stored to.
    BARRIER_OBJECT,   // Log an object the first time that it is stored into, if it is watched.
    BARRIER_FIELD,    // Log a place the first time that it is stored to, if its object is watched.
    BARRIER_SNAPSHOT, // While marking is under way, log the reference that a store overwrites.
    BARRIER_CALL,     // Call the collector's BarrierHooks, for loads as well as stores.
} BarrierKind;

// A collector's own barrier. Each hook is optional, is called by many threads at once, and must not collect.
typedef struct BarrierHooks {
    // Returns the reference that the program is to see, given the one that was loaded from `place`.
    Ref (*after_load)(const Ref *place, Ref value);
    void (*before_store)(Ref holder, Ref *place, Ref value);
    void (*after_store)(Ref holder, Ref *place, Ref value);
    // Called before `count` references are copied. Without it, each is loaded and stored in turn.
    void (*before_copy)(Ref holder, Ref *to, const Ref *from, size_t count);
} BarrierHooks;

// Larger objects go to the large object space, under every collector.
#define MAX_SMALL_OBJECT_BYTES (8 * KB)
enum { SIZE_CLASS_COUNT = 64 };

// Free words, from `cursor` up to `limit`.
typedef struct Buffer {
    Ref cursor;
    Ref limit;
} Buffer;

// The zeroed memory that one thread may allocate from without a lock. The framework empties it before
// each collection.
typedef struct Allocator {
    Buffer bump;
    Buffer spare[2];                  // For `refill` to use as it likes.
    Ref free_cells[SIZE_CLASS_COUNT]; // A free cell starts with the reference of the next.
} Allocator;

// How hard a collection must try. The framework climbs these steps until an allocation succeeds.
typedef enum Effort {
    EFFORT_STEP,      // Nothing need be freed. Only a collector that has `pace` is asked for this.
    EFFORT_ANY,       // The collector's choice, which may be a part of the heap.
    EFFORT_FULL,      // The whole heap.
    EFFORT_COMPACT,   // The whole heap, undoing all the fragmentation it can.
    EFFORT_EMERGENCY, // The same, and soft references are cleared.
} Effort;

typedef struct Collection Collection;
typedef struct Thread Thread;

typedef struct Collector {
    const char *name;
    const char *summary;
    AllocatorKind allocator;
    BarrierKind barrier;
    bool moves_objects;
    bool has_nursery;
    bool compacts; // EFFORT_COMPACT can free more than EFFORT_FULL.

    // Optional. Called once, when the heap has been reserved.
    void (*start)(void);
    // Gives the allocator room for a small object, and returns how many bytes it added: 0 if it is time
    // to collect. Any number of threads may be in here at once.
    size_t (*refill)(Allocator *allocator, size_t bytes);
    // For ALLOCATOR_CALL. Returns zeroed memory for a small object, or 0 to have `refill` called first.
    Ref (*allocate)(Allocator *allocator, size_t bytes);
    // For BARRIER_CALL.
    BarrierHooks hooks;
    // Optional. How much of the heap must stay free for the next collection to work in.
    size_t (*reserve)(void);
    // Optional, for work between pauses. A thread calls it before it takes more memory. It may collect.
    void (*pace)(Thread *thread);
    // Collects. The world is stopped. If this is NULL, the heap is full once `refill` fails.
    void (*collect)(Collection *collection);
    // Optional, for -XX:+VerifyHeap. Returns what is wrong with a reference held at `slot`, or NULL.
    // `holder` is null for a root, and `collected` says that a collection has just ended.
    const char *(*check_edge)(Ref holder, const Ref *slot, bool collected);
} Collector;

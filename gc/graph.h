// A record of the strongly reachable objects that does not depend on their addresses, so that the heap
// verifier can tell whether a collection has changed anything.
//
// Objects are numbered as a breadth-first walk finds them. The record is the sequence of all that the walk
// sees: each object's class, hash and checksum, and the number that each reference leads to.
#pragma once

#include "core/model/thread.h"

// A root, a slot of an object, or with the offset 0 the object itself.
typedef struct Place {
    Ref holder;
    size_t offset;
    union {
        const Class *class;    // The holder's,
        const char *root_kind; // or a phrase for the root.
    };
} Place;

typedef struct Node {
    Ref ref;
    Place first_seen;
} Node;

typedef struct Graph {
    VECTOR(Node) nodes;
    VECTOR(uint32_t) record;
} Graph;

typedef struct Comparison {
    const Graph *original;
    void (*on_difference)(Place place, const char *difference); // It does not return.
} Comparison;

ALWAYS_INLINE Place place_in(Ref holder, const Ref *slot) {
    return (Place){holder, (size_t)((const char *)slot - (const char *)object_at(holder)),
                   .class = class_of(holder)};
}

// The world is stopped. `comparison` may be NULL.
void graph_record(Graph *graph, bool soft_is_strong, const Comparison *comparison);

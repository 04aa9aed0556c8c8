// A VM with nothing but a heap, for testing collectors: one thread, a few classes, and no Java.
#pragma once

#include "gc/heap.h"

// The offsets in a node, which has an int `id` and the references `left` and `right`. A wide node has a third
// reference `far`, beyond what a class's reference map covers. A weak node has an id and a referent.
enum { MOCK_ID = 8, MOCK_LEFT = 12, MOCK_RIGHT = 16, MOCK_REFERENT = 20, MOCK_FAR = 400 };

typedef struct Mock {
    Thread *thread;
    Class *node;
    Class *wide_node;
    Class *weak_node;
    Class *ints;
    Class *references;
} Mock;

extern Mock mock;

// Starts the heap, as `options` say. If the heap refuses a request, the test fails.
void mock_start(const Collector *chosen);
const Collector *mock_collector_named(const char *name);

// Who waits for whom. For all of this the world is stopped, and nothing collects.
#pragma once

#include "core/model/thread.h"

typedef VECTOR(Thread *) Threads;

typedef enum Blockage {
    BLOCKAGE_NONE,
    BLOCKAGE_ENTERING, // It wants an object's lock.
    BLOCKAGE_WAITING,  // It is in Object.wait.
    BLOCKAGE_PARKED,   // It is parked, and has named a blocker.
} Blockage;

typedef struct Blocker {
    Blockage kind;
    Ref object;
    Ref owner; // The java.lang.Thread that holds the monitor or synchronizer, if any does. It may have ended.
} Blocker;

Blocker blocker_of(const Thread *thread);
// The java.lang.Thread that holds an object exclusively, if it is one of the library's synchronizers.
Ref synchronizer_owner(Ref object);

// The threads that stand in a cycle, each waiting for the next. A NULL follows each cycle. The caller frees
// the vector.
Threads deadlocks_find(bool only_monitors);

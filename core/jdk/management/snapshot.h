// The state of threads at one moment: their stacks, the locks that they hold, and what they wait for.
//
// Snapshots are taken while the world is stopped, and hold everything through handles of the thread that
// takes them. So they can be turned into objects or text afterwards, within its HANDLE_SCOPE.
#pragma once

#include "core/jdk/management/deadlocks.h"
#include "core/runtime/backtrace.h"

// One acquisition of an object's lock.
typedef struct HeldMonitor {
    Handle object;
    int32_t depth; // Of the frame that took it, or -1 if that is not in the trace or native code took it.
} HeldMonitor;

typedef struct Snapshot {
    Handle object; // The java.lang.Thread. A zeroed snapshot stands for a thread that does not exist.
    ThreadStatus status;
    bool in_native;
    uint64_t blocked_count;
    uint64_t waited_count;
    Blockage blockage;
    Handle blocker;
    Handle blocker_owner;
    Trace trace;
    VECTOR(HeldMonitor) monitors; // The newest first.
    VECTOR(Handle) synchronizers;
} Snapshot;

typedef VECTOR(Snapshot) Snapshots;

// The world is stopped for both of these, and neither collects.
Snapshot snapshot_take(Thread *self, const Thread *thread, size_t max_depth, bool with_monitors);
// No thread keeps a list of its synchronizers, so this searches the heap.
void snapshots_add_synchronizers(Thread *self, Snapshots *snapshots);

void snapshots_free(Snapshots *snapshots);

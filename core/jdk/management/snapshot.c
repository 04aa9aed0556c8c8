#include "core/jdk/management/snapshot.h"

#include "core/runtime/java_thread.h"
#include "gc/walk.h"

// Frames and lock records are both stacks, so one pass down the two finds the frame of each record.
static void add_monitors(Thread *self, const Thread *thread, Snapshot *snapshot) {
    FrameCursor frame = frames_of(thread);
    frames_next(&frame);
    size_t depth = 0;
    for (const LockRecord *record = thread->locks_top - 1; record > thread->locks; record--) {
        // A waiting thread keeps its records, but not the lock.
        if (record->object == thread->monitor) continue;
        while (record->frame != 0 && frame.fp > thread->stack + record->frame) {
            depth += !method_is_hidden(frame.method);
            CHECK(frames_next(&frame));
        }
        bool is_shown =
            record->frame != 0 && !method_is_hidden(frame.method) && depth < snapshot->trace.count;
        vector_push(&snapshot->monitors,
                    (HeldMonitor){handle_new(self, record->object), is_shown ? (int32_t)depth : -1});
    }
}

Snapshot snapshot_take(Thread *self, const Thread *thread, size_t max_depth, bool with_monitors) {
    Blocker blocker = blocker_of(thread);
    Snapshot snapshot = {
        .object = handle_new(self, thread->carrier),
        .status = thread->status,
        .in_native = thread->state == THREAD_IN_NATIVE,
        .blocked_count = thread->blocked_count,
        .waited_count = thread->waited_count,
        .blockage = blocker.kind,
        .blocker = handle_new(self, blocker.object),
        .blocker_owner = handle_new(self, blocker.owner),
    };
    trace_collect(&snapshot.trace, frames_of(thread), max_depth);
    trace_keep_classes(self, &snapshot.trace);
    if (with_monitors) add_monitors(self, thread, &snapshot);
    return snapshot;
}

typedef struct Search {
    Thread *self;
    Snapshots *snapshots;
} Search;

static void note_synchronizer(const Walk *walk, Ref ref) {
    Ref owner = synchronizer_owner(ref);
    if (owner == 0) return;
    const Search *search = walk->context;
    vector_each(snapshot, search->snapshots) {
        if (deref(snapshot->object) == owner)
            vector_push(&snapshot->synchronizers, handle_new(search->self, ref));
    }
}

void snapshots_add_synchronizers(Thread *self, Snapshots *snapshots) {
    walk_heap(&(Walk){.visit_object = note_synchronizer, .context = &(Search){self, snapshots}});
}

void snapshots_free(Snapshots *snapshots) {
    vector_each(snapshot, snapshots) {
        vector_free(&snapshot->trace);
        vector_free(&snapshot->monitors);
        vector_free(&snapshot->synchronizers);
    }
    vector_free(snapshots);
}

// The text follows that of HotSpot, which people and tools know how to read.

#include "core/jdk/thread_dump.h"

#include <inttypes.h>
#include <stdio.h>

#include "core/base/notation.h"
#include "core/jdk/management/snapshot.h"
#include "core/runtime/java_thread.h"
#include "core/runtime/selection.h"
#include "core/runtime/strings.h"
#include "threads/safepoint.h"
#include "threads/thread_list.h"

static const char *status_name(ThreadStatus status) {
    switch (status) {
    case STATUS_SLEEPING: return "TIMED_WAITING (sleeping)";
    case STATUS_WAITING: return "WAITING (on object monitor)";
    case STATUS_TIMED_WAITING: return "TIMED_WAITING (on object monitor)";
    case STATUS_PARKED: return "WAITING (parking)";
    case STATUS_TIMED_PARKED: return "TIMED_WAITING (parking)";
    case STATUS_BLOCKED: return "BLOCKED (on object monitor)";
    default: return "RUNNABLE";
    }
}

static void add_name(Text *text, Ref thread_object) {
    SCOPED_TEXT(name);
    string_print(&name, GET_REF(thread_object, "name"));
    text_add(text, "\"");
    notation_text(text, QUOTE_JAVA, text_string(&name), name.count);
    text_add(text, "\"");
}

// Addresses tell objects apart within one dump. The next collection may change them.
static void add_object(Text *text, Ref object) {
    text_add(text, "<0x%016" PRIxPTR "> (a ", (uintptr_t)object_at(object));
    class_print_name(text, class_of(object));
    if (class_of(object) == known.class) {
        text_add(text, " for ");
        class_print_name(text, class_of_mirror(object));
    }
    text_add(text, ")");
}

static void add_lock_line(Text *text, const char *relation, Ref object) {
    text_add(text, "\t- %s", relation);
    add_object(text, object);
    text_add(text, "\n");
}

static void add_monitors_at(Text *text, const Snapshot *snapshot, size_t *next, int32_t depth) {
    for (; *next < snapshot->monitors.count && snapshot->monitors.items[*next].depth <= depth; ++*next) {
        const HeldMonitor *held = &snapshot->monitors.items[*next];
        add_lock_line(text, held->depth < 0 ? "locked outside these frames " : "locked ", *held->object);
    }
}

static void add_stack(Text *text, const Snapshot *snapshot) {
    static const char *const relations[] = {[BLOCKAGE_ENTERING] = "waiting to lock ",
                                            [BLOCKAGE_WAITING] = "waiting on ",
                                            [BLOCKAGE_PARKED] = "parking to wait for  "};
    size_t next = 0;
    for (size_t depth = 0; depth < snapshot->trace.count; depth++) {
        trace_print_frame(text, snapshot->trace.items[depth].method, snapshot->trace.items[depth].bci);
        if (depth == 0 && snapshot->blockage != BLOCKAGE_NONE)
            add_lock_line(text, relations[snapshot->blockage], *snapshot->blocker);
        add_monitors_at(text, snapshot, &next, (int32_t)depth);
    }
    add_monitors_at(text, snapshot, &next, INT32_MAX);
}

static void add_thread(Text *text, const Snapshot *snapshot) {
    Ref object = *snapshot->object;
    const Thread *thread = thread_of_object(object);
    text_add(text, "\n");
    add_name(text, object);
    text_add(text, " #%" PRId64 "%s%s prio=%d nid=%d\n   java.lang.Thread.State: %s\n",
             FIELD(int64_t, object, "tid"), thread->is_virtual ? " virtual" : "",
             thread->daemon ? " daemon" : "", FIELD(int32_t, thread_holder(object), "priority"),
             thread->os_id, status_name(snapshot->status));
    add_stack(text, snapshot);
    if (snapshot->synchronizers.count > 0) text_add(text, "\n   Locked ownable synchronizers:\n");
    vector_each(synchronizer, &snapshot->synchronizers) add_lock_line(text, "", **synchronizer);
}

// Returns what follows the NULL at the cycle's end.
static Thread *const *add_deadlock(Text *text, Thread *self, Thread *const *cycle) {
    text_add(text, "\nFound one Java-level deadlock:\n=============================\n");
    for (Thread *const *member = cycle; *member != NULL; member++) {
        Blocker blocker = blocker_of(*member);
        add_name(text, (*member)->carrier);
        text_add(text, ":\n  waiting %s ",
                 blocker.kind == BLOCKAGE_PARKED ? "for ownable synchronizer" : "to lock monitor");
        add_object(text, blocker.object);
        text_add(text, ",\n  which is held by ");
        add_name(text, blocker.owner);
        text_add(text, "\n\n");
    }
    text_add(text, "Java stack information for the threads listed above:\n"
                   "===================================================\n");
    Snapshots members = {0};
    for (; *cycle != NULL; cycle++) vector_push(&members, snapshot_take(self, *cycle, SIZE_MAX, true));
    vector_each(member, &members) {
        add_name(text, *member->object);
        text_add(text, ":\n");
        add_stack(text, member);
    }
    snapshots_free(&members);
    return cycle + 1;
}

static void add_deadlocks(Text *text, Thread *self) {
    Threads cycles = deadlocks_find(false);
    size_t count = 0;
    for (size_t at = 0; at < cycles.count; count++)
        at = (size_t)(add_deadlock(text, self, &cycles.items[at]) - cycles.items);
    if (count > 0) text_add(text, "\nFound %zu deadlock%s.\n", count, count == 1 ? "" : "s");
    vector_free(&cycles);
}

static void add_threads(Text *text, Thread *self) {
    Snapshots snapshots = {0};
    for (const Thread *thread = thread_oldest(); thread != NULL; thread = thread->previous) {
        if (thread_is_alive(thread) && GET_REF(thread->carrier, "name") != 0)
            vector_push(&snapshots, snapshot_take(self, thread, SIZE_MAX, true));
    }
    snapshots_add_synchronizers(self, &snapshots);
    vector_each(snapshot, &snapshots) add_thread(text, snapshot);
    snapshots_free(&snapshots);
}

// It prints out of Java, since a full pipe would otherwise hold up every safepoint.
void thread_dump_print(Thread *self) {
    HANDLE_SCOPE(self);
    SCOPED_TEXT(text);
    text_add(&text, "Full thread dump Cupper (%s):\n", selection_summary());
    world_lock(self);
    world_stop(self, "Thread Dump");
    add_threads(&text, self);
    add_deadlocks(&text, self);
    world_resume();
    world_unlock();
    thread_leave_java(self, THREAD_BLOCKED);
    puts(text_string(&text));
    fflush(stdout);
    thread_enter_java(self);
}

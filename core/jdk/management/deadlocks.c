#include "core/jdk/management/deadlocks.h"

#include "core/runtime/java_thread.h"
#include "threads/monitor.h"
#include "threads/thread_list.h"

// It is the class directly below Object that counts, so one look at the display settles it.
Ref synchronizer_owner(Ref object) {
    ClassId id = class_of(object)->display[1];
    const Class *base = id == 0 ? NULL : class_in(heap_base, id);
    bool is_ownable = base != NULL && base->loader == boot_loader &&
                      base->name == SYMBOL("java/util/concurrent/locks/AbstractOwnableSynchronizer");
    return is_ownable ? GET_REF(object, "exclusiveOwnerThread") : 0;
}

Blocker blocker_of(const Thread *thread) {
    if (thread->monitor != 0) {
        const Thread *owner = monitor_owner(thread->monitor);
        return (Blocker){thread->status == STATUS_BLOCKED ? BLOCKAGE_ENTERING : BLOCKAGE_WAITING,
                         thread->monitor, owner == NULL ? 0 : owner->carrier};
    }
    bool is_parked = thread->status == STATUS_PARKED || thread->status == STATUS_TIMED_PARKED;
    Ref object = is_parked && thread->carrier != 0 ? GET_REF(thread->carrier, "parkBlocker") : 0;
    return object == 0 ? (Blocker){BLOCKAGE_NONE, 0, 0}
                       : (Blocker){BLOCKAGE_PARKED, object, synchronizer_owner(object)};
}

// The thread that must act before this one can go on, or NULL. Anyone may notify a waiting thread, and a
// synchronizer that its own holder waits for can be released by others.
static Thread *awaited_by(const Thread *thread, bool only_monitors) {
    Blocker blocker = blocker_of(thread);
    bool counts = blocker.kind == BLOCKAGE_ENTERING || (blocker.kind == BLOCKAGE_PARKED && !only_monitors);
    Thread *owner = counts && blocker.owner != 0 ? thread_of_object(blocker.owner) : NULL;
    return owner == thread ? NULL : owner;
}

// A thread waits for at most one other, so from each there is only one path. It has found a new cycle if it
// ends on a thread that it passed itself.
Threads deadlocks_find(bool only_monitors) {
    Threads cycles = {0};
    Table reached_from = {0};
    for (Thread *start = all_threads; start != NULL; start = start->next) {
        Thread *end = start;
        for (; end != NULL && table_get(&reached_from, end) == NULL; end = awaited_by(end, only_monitors))
            table_put(&reached_from, end, start);
        if (end == NULL || table_get(&reached_from, end) != start) continue;
        Thread *member = end;
        do {
            vector_push(&cycles, member);
            member = awaited_by(member, only_monitors);
        } while (member != end);
        vector_push(&cycles, NULL);
    }
    table_free(&reached_from);
    return cycles;
}

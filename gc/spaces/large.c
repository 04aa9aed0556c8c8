#include "gc/spaces/large.h"

#include "gc/barriers.h"
#include "gc/marks.h"
#include "threads/safepoint.h"

LargeObjects large_objects;
_Atomic uint64_t large_allocated_bytes;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void large_admit(Thread *thread, Ref ref, size_t bytes, bool has_references) {
    // The pages are in no list yet, so a collection leaves them alone.
    thread_leave_java(thread, THREAD_BLOCKED);
    pages_zero(ref, bytes);
    thread_enter_java(thread);
    if (barrier_snapshot_active) set_mark(ref);
    large_allocated_bytes += align_up(bytes, PAGE_BYTES);
    pthread_mutex_lock(&lock);
    vector_push(&large_objects,
                (LargeObject){ref, (uint32_t)(align_up(bytes, PAGE_BYTES) / PAGE_BYTES), has_references});
    pthread_mutex_unlock(&lock);
}

void large_prepare(void) {
    vector_each(object, &large_objects) clear_mark(object->ref);
}

void large_reclaim(void) {
    size_t kept = 0;
    vector_each(object, &large_objects) {
        if (is_marked(object->ref)) {
            large_objects.items[kept++] = *object;
        } else {
            pages_free(object->ref, object->pages * PAGE_BYTES);
        }
    }
    large_objects.count = kept;
}

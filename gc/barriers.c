#include "gc/barriers.h"

#include "core/base/os.h"
#include "gc/marks.h"
#include "threads/thread_list.h"

enum { SNAPSHOT_LOG_ENTRIES = 1024 };

const char *const barrier_names[] = {"none", "card", "object", "field", "snapshot", "call"};
BarrierKind barrier_kind;
bool barrier_snapshot_active;
_Atomic uint8_t *barrier_logged_fields;
_Atomic uint32_t barrier_flushes;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Log flushed;

void barrier_flush_log(Thread *thread) {
    if (thread->barrier_log.count == 0) return;
    pthread_mutex_lock(&lock);
    vector_append(&flushed, &thread->barrier_log);
    pthread_mutex_unlock(&lock);
    thread->barrier_log.count = 0;
    if (!barrier_snapshot_active) return;
    barrier_flushes++;
    futex_wake_all(&barrier_flushes);
}

void barrier_take_flushed(Log *log) {
    pthread_mutex_lock(&lock);
    vector_append(log, &flushed);
    flushed.count = 0;
    pthread_mutex_unlock(&lock);
}

static void log_entry(uint64_t entry) {
    Thread *thread = thread_current();
    vector_push(&thread->barrier_log, entry);
}

KEEPS_REGISTERS void barrier_log_object(Ref holder, Ref *place) {
    // To scan all of a large array for one store would lengthen every young pause.
    if (block_kind(holder) == BLOCK_LARGE) return barrier_log_field(place);
    uint32_t state = atomic_fetch_and(&object_at(holder)->state, ~(uint32_t)STATE_WATCHED);
    if ((state & STATE_WATCHED) != 0) log_entry(logged_object(holder));
}

KEEPS_REGISTERS void barrier_log_field(Ref *place) {
    if (is_field_logged(heap_base, place)) return;
    size_t index = (size_t)(place - (Ref *)heap_base);
    uint8_t bit = (uint8_t)(1 << index % 8);
    if ((atomic_fetch_or(&barrier_logged_fields[index / 8], bit) & bit) == 0) log_entry(logged_field(place));
}

KEEPS_REGISTERS void barrier_log_overwritten(Ref old) {
    if (is_marked(old)) return;
    Thread *thread = thread_current();
    vector_push(&thread->barrier_log, old);
    if (thread->barrier_log.count >= SNAPSHOT_LOG_ENTRIES) barrier_flush_log(thread);
}

Ref barrier_call_after_load(const Ref *place, Ref value) {
    return collector->hooks.after_load != NULL ? collector->hooks.after_load(place, value) : value;
}

void barrier_call_before_store(Ref holder, Ref *place, Ref value) {
    if (collector->hooks.before_store != NULL) collector->hooks.before_store(holder, place, value);
}

void barrier_call_after_store(Ref holder, Ref *place, Ref value) {
    if (collector->hooks.after_store != NULL) collector->hooks.after_store(holder, place, value);
}

#include "gc/barriers.h"

#include "threads/thread_list.h"

BarrierKind barrier_kind;
bool barrier_snapshot_active;
_Atomic uint8_t *barrier_logged_fields;

void barrier_log_object(Ref holder, Ref *place) {
    (void)place;
    if ((atomic_fetch_and(&object_at(holder)->state, ~(uint32_t)STATE_WATCHED) & STATE_WATCHED) != 0)
        vector_push(&thread_current()->barrier_log, holder);
}

void barrier_log_field(Ref *place) {
    size_t index = (size_t)(place - (Ref *)heap_base);
    uint8_t bit = (uint8_t)(1 << index % 8);
    if ((atomic_fetch_or(&barrier_logged_fields[index / 8], bit) & bit) == 0)
        vector_push(&thread_current()->barrier_log, index);
}

void barrier_log_overwritten(Ref old) {
    vector_push(&thread_current()->barrier_log, old);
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

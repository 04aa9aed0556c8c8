// The barriers: what each kind does around a load or a store of a reference in the heap.
//
// `kind` is a constant wherever a handler inlines these. The JIT copies their machine code, so they reach
// state only through their arguments and plain globals. Their slow paths do not collect.
#pragma once

#include "core/model/thread.h"

extern const Collector *collector INTERNAL;
// By BarrierKind.
extern const char *const barrier_names[] INTERNAL;
// The kind in use: the collector's own, or the one that -XX:Barrier chose.
extern BarrierKind barrier_kind INTERNAL;
// Whether the snapshot barrier logs. It changes only while the world is stopped.
extern bool barrier_snapshot_active INTERNAL;
// For the field barrier: a bit for each four bytes of the heap, set while that place is in a log.
extern _Atomic uint8_t *barrier_logged_fields INTERNAL;

// What the barriers have logged. The snapshot barrier logs references; the other two log these:
ALWAYS_INLINE uint64_t logged_object(Ref holder) {
    return (uint64_t)holder << 2 | 1;
}

ALWAYS_INLINE uint64_t logged_field(const Ref *place) {
    return (uint64_t)((const char *)place - heap_base);
}

typedef VECTOR(uint64_t) Log;

// Each thread has a log of its own, which this empties into a shared one.
void barrier_flush_log(Thread *thread);
// Appends the shared log to `log`, and empties it.
void barrier_take_flushed(Log *log);
// A futex that counts the flushes while the snapshot barrier is active.
extern _Atomic uint32_t barrier_flushes INTERNAL;

// The callee saves what it uses, so that a handler need not spill for a call that it seldom makes.
#define KEEPS_REGISTERS __attribute__((preserve_most))
KEEPS_REGISTERS void barrier_log_object(Ref holder, Ref *place) INTERNAL;
KEEPS_REGISTERS void barrier_log_field(Ref *place) INTERNAL;
KEEPS_REGISTERS void barrier_log_overwritten(Ref old) INTERNAL;
Ref barrier_call_after_load(const Ref *place, Ref value) INTERNAL;
void barrier_call_before_store(Ref holder, Ref *place, Ref value) INTERNAL;
void barrier_call_after_store(Ref holder, Ref *place, Ref value) INTERNAL;

enum { CARD_CLEAN, CARD_DIRTY };

ALWAYS_INLINE uint8_t *card_of(char *heap, const void *place) {
    return (uint8_t *)heap - CARDS_BELOW_HEAP + ((size_t)((const char *)place - heap) >> CARD_SHIFT);
}

ALWAYS_INLINE bool is_watched(char *heap, Ref holder) {
    return (load_relaxed(&object_in(heap, holder)->state) & STATE_WATCHED) != 0;
}

ALWAYS_INLINE bool is_field_logged(const char *heap, const Ref *place) {
    size_t index = (size_t)(place - (const Ref *)heap);
    return (load_relaxed(&barrier_logged_fields[index / 8]) >> index % 8 & 1) != 0;
}

ALWAYS_INLINE Ref barrier_after_load(BarrierKind kind, const Ref *place, Ref value) {
    return unlikely(kind == BARRIER_CALL) ? barrier_call_after_load(place, value) : value;
}

ALWAYS_INLINE void barrier_before_store(BarrierKind kind, Ref holder, Ref *place, Ref value) {
    if (kind == BARRIER_SNAPSHOT && unlikely(barrier_snapshot_active)) {
        Ref old = __atomic_load_n(place, __ATOMIC_RELAXED);
        if (old != 0) barrier_log_overwritten(old);
    }
    if (unlikely(kind == BARRIER_CALL)) barrier_call_before_store(holder, place, value);
}

ALWAYS_INLINE void barrier_after_store(BarrierKind kind, char *heap, Ref holder, Ref *place, Ref value) {
    if (likely(kind == BARRIER_CARD)) {
        __atomic_store_n(card_of(heap, place), CARD_DIRTY, __ATOMIC_RELAXED);
    } else if (kind == BARRIER_OBJECT) {
        if (unlikely(is_watched(heap, holder))) barrier_log_object(holder, place);
    } else if (kind == BARRIER_FIELD) {
        if (unlikely(is_watched(heap, holder) && !is_field_logged(heap, place))) barrier_log_field(place);
    } else if (kind == BARRIER_CALL) {
        barrier_call_after_store(holder, place, value);
    }
}

// Unsafe's loads, stores and atomic updates, on which atomics, buffers and VarHandles are all built.
#pragma once

#include "core/base/cpu.h"
#include "core/model/raw_place.h"
#include "dispatch/ops/fields.h"

typedef struct RawAccess {
    Ref holder;
    void *place;
    bool faults;
} RawAccess;

// Memory outside the heap is tried first with a load that may fault, as it does if a mapped file has shrunk.
ALWAYS_INLINE RawAccess raw_access(const Machine *m, uint16_t object, uint16_t offset) {
    Ref holder = raw_holder(m->slots[object], m->slots[offset]);
    void *place = raw_place(m->heap, holder, m->slots[offset]);
    bool faults = unlikely(holder == 0) && cpu_load_faults((const void *)((uintptr_t)place & ~(uintptr_t)3));
    return (RawAccess){holder, place, faults};
}

// A plain access to a number need not be aligned.
HANDLER get_raw(Machine *m, const RawLoad *op, Ordering ordering, BarrierKind barrier, Storage storage) {
    RawAccess access = raw_access(m, op->object, op->offset);
    if (unlikely(access.faults)) return slowly(m, slow_fault);
    Slot value = {0};
    if (ordering == PLAIN && storage != STORAGE_REF) {
        __builtin_memcpy(&value, access.place, storage_bytes(storage));
        if (storage == STORAGE_BYTE) value = slot_of_int((int8_t)value.bits);
        if (storage == STORAGE_SHORT) value = slot_of_int((int16_t)value.bits);
    } else if (barrier == BARRIER_SNAPSHOT) {
        value = slot_of_ref(heap_load_any(access.holder, access.place));
    } else {
        value = load_from_heap(access.place, ordering, barrier, storage);
    }
    m->slots[op->dst] = storage == STORAGE_BOOLEAN ? slot_of_int(value.bits != 0) : value;
    go_on(m, op + 1);
}

// Only a place in the heap has a barrier.
HANDLER put_raw(Machine *m, const RawStore *op, Ordering ordering, BarrierKind barrier, Storage storage) {
    RawAccess access = raw_access(m, op->object, op->offset);
    Slot value = m->slots[op->value];
    if (unlikely(access.faults)) return slowly(m, slow_fault);
    if (ordering == PLAIN && storage != STORAGE_REF) {
        __builtin_memcpy(access.place, &value, storage_bytes(storage));
    } else if (unlikely(access.holder == 0)) {
        store_value(access.place, value, ordering, storage);
    } else {
        store_to_heap(m, access.holder, access.place, value, ordering, barrier, storage);
    }
    go_on(m, op + 1);
}

HANDLER compare_raw(Machine *m, const RawUpdate *op, Verdict verdict, BarrierKind barrier, Storage storage) {
    RawAccess access = raw_access(m, op->object, op->offset);
    Slot found = m->slots[op->value];
    Slot replacement = m->slots[op->replacement];
    if (unlikely(access.faults)) return slowly(m, slow_fault);
    if (access.holder != 0) barrier_before_store(barrier, access.holder, access.place, replacement.as_ref);
    bool stored = false;
    if (storage == STORAGE_64) {
        stored =
            atomic_compare_exchange_strong((_Atomic uint64_t *)access.place, &found.bits, replacement.bits);
    } else {
        uint32_t word = found.as_ref;
        stored = atomic_compare_exchange_strong((_Atomic uint32_t *)access.place, &word, replacement.as_ref);
        found.bits =
            stored || verdict == GIVES_SUCCESS ? word : barrier_after_load(barrier, access.place, word);
    }
    if (stored && access.holder != 0)
        barrier_after_store(barrier, m->heap, access.holder, access.place, replacement.as_ref);
    m->slots[op->dst] = verdict == GIVES_FOUND ? found : slot_of_int(stored);
    go_on(m, op + 1);
}

HANDLER add_raw(Machine *m, const RawUpdate *op, Storage storage) {
    RawAccess access = raw_access(m, op->object, op->offset);
    Slot amount = m->slots[op->value];
    if (unlikely(access.faults)) return slowly(m, slow_fault);
    m->slots[op->dst].bits = storage == STORAGE_64
                                 ? atomic_fetch_add((_Atomic uint64_t *)access.place, amount.bits)
                                 : atomic_fetch_add((_Atomic uint32_t *)access.place, amount.as_ref);
    go_on(m, op + 1);
}

HANDLER fence(Machine *m, const Bare *op, Ordering ordering) {
    atomic_thread_fence(ordering == VOLATILE ? memory_order_seq_cst : memory_order_acq_rel);
    go_on(m, op + 1);
}

// Instance and static fields. Resolved constants are read as static fields are.
#pragma once

#include "dispatch/ops/machine.h"
#include "gc/access.h"

// Volatile accesses are sequentially consistent, and plain ones unordered (JLS 17.4). Java allows races, so
// in C even the plain ones are atomic. But clang widens a byte or a short in a second instruction if its load
// is atomic, and in the load itself if that is `volatile`, which it may neither split nor repeat.
// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a type.
#define LOAD(Type, place, order)                                                \
    (sizeof(Type) < 4 && (order) == __ATOMIC_RELAXED && !UNDER_THREAD_SANITIZER \
         ? *(const volatile Type *)(place)                                      \
         : __atomic_load_n((const Type *)(place), order))
// NOLINTEND(bugprone-macro-parentheses)
#define STORE(Type, place, value, order) __atomic_store_n((Type *)(place), (Type)(value), order)

ALWAYS_INLINE size_t storage_bytes(Storage storage) {
    return storage <= STORAGE_BYTE ? 1 : storage <= STORAGE_SHORT ? 2 : storage == STORAGE_64 ? 8 : 4;
}

ALWAYS_INLINE Slot load_value(const void *place, Ordering ordering, Storage storage) {
    // What is read through a reference must be no older than the reference. This pairs with the release
    // below. References share the instructions for 32 bits.
    int order = ordering == VOLATILE          ? __ATOMIC_SEQ_CST
                : storage_bytes(storage) == 4 ? __ATOMIC_CONSUME
                                              : __ATOMIC_RELAXED;
    switch (storage) {
    case STORAGE_BOOLEAN:
    case STORAGE_BYTE: return slot_of_int(LOAD(int8_t, place, order));
    case STORAGE_CHAR: return slot_of_int(LOAD(uint16_t, place, order));
    case STORAGE_SHORT: return slot_of_int(LOAD(int16_t, place, order));
    case STORAGE_64: return slot_of_long(LOAD(int64_t, place, order));
    default: return slot_of_int(LOAD(int32_t, place, order));
    }
}

ALWAYS_INLINE void store_value(void *place, Slot value, Ordering ordering, Storage storage) {
    // Storing a reference may publish an object, whose header and final fields must be seen with it.
    int order = ordering == VOLATILE                            ? __ATOMIC_SEQ_CST
                : ordering == RELEASE || storage == STORAGE_REF ? __ATOMIC_RELEASE
                                                                : __ATOMIC_RELAXED;
    switch (storage) {
    case STORAGE_BOOLEAN: return STORE(uint8_t, place, value.bits & 1, order);
    case STORAGE_BYTE: return STORE(uint8_t, place, value.bits, order);
    case STORAGE_CHAR:
    case STORAGE_SHORT: return STORE(uint16_t, place, value.bits, order);
    case STORAGE_64: return STORE(uint64_t, place, value.bits, order);
    default: return STORE(uint32_t, place, value.bits, order);
    }
}

// Loads and stores in the heap, where a reference meets the collector's barrier.
ALWAYS_INLINE Slot load_from_heap(const void *place, Ordering ordering, BarrierKind barrier,
                                  Storage storage) {
    Slot value = load_value(place, ordering, storage);
    return storage == STORAGE_REF ? slot_of_ref(barrier_after_load(barrier, place, value.as_ref)) : value;
}

ALWAYS_INLINE void store_to_heap(Machine *m, Ref holder, void *place, Slot value, Ordering ordering,
                                 BarrierKind barrier, Storage storage) {
    barrier_before_store(barrier, holder, place, value.as_ref);
    store_value(place, value, ordering, storage);
    barrier_after_store(barrier, m->heap, holder, place, value.as_ref);
}

HANDLER get_field(Machine *m, const FieldAccess *op, Ordering ordering, BarrierKind barrier,
                  Storage storage) {
    Ref object = m->slots[op->object].as_ref;
    if (unlikely(object == 0)) return slowly(m, slow_null_pointer);
    m->slots[op->value] =
        load_from_heap((char *)object_of(m, object) + op->offset, ordering, barrier, storage);
    go_on(m, op + 1);
}

HANDLER put_field(Machine *m, const FieldAccess *op, Ordering ordering, BarrierKind barrier,
                  Storage storage) {
    Ref object = m->slots[op->object].as_ref;
    if (unlikely(object == 0)) return slowly(m, slow_null_pointer);
    void *place = (char *)object_of(m, object) + op->offset;
    store_to_heap(m, object, place, m->slots[op->value], ordering, barrier, storage);
    go_on(m, op + 1);
}

HANDLER get_static(Machine *m, const StaticAccess *op, Ordering ordering, Storage storage) {
    m->slots[op->value] = load_value(op->address, ordering, storage);
    go_on(m, op + 1);
}

// A static field is a root, so it needs no barrier.
HANDLER put_static(Machine *m, const StaticAccess *op, Ordering ordering, Storage storage) {
    store_value(op->address, m->slots[op->value], ordering, storage);
    go_on(m, op + 1);
}

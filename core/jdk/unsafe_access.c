// Unsafe's loads, stores and atomic updates. Their arguments are the Unsafe, a base, an offset, and values.

#include "core/base/cpu.h"
#include "core/jdk/natives.h"
#include "core/jdk/unsafe.h"

// Memory outside the heap is tried first with a load that may fault. An intrinsic declines if it does, and
// its builtin throws.
ALWAYS_INLINE bool is_reachable(const Slot *args) {
    return likely(args[1].as_ref != 0) || !cpu_load_faults((const void *)(args[2].bits & ~(uint64_t)3));
}

Slot unsafe_throw_fault(Thread *thread, Slot *args) {
    (void)args;
    throw_new(thread, "java/lang/InternalError", "a fault occurred in an unsafe memory access operation");
    return NO_RESULT;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `Type` is a type.

// `Wide` is the type that a slot holds such a value as. A plain access need not be aligned.
#define ACCESSORS(name, Type, Wide)                                                                     \
    INTRINSIC(get_##name) {                                                                             \
        typedef Type __attribute__((aligned(1))) Unaligned;                                             \
        return is_reachable(args) &&                                                                    \
               yields(args, (Slot){.bits = (Wide) * (Unaligned *)unsafe_place(args + 1)});              \
    }                                                                                                   \
    INTRINSIC(put_##name) {                                                                             \
        typedef Type __attribute__((aligned(1))) Unaligned;                                             \
        if (!is_reachable(args)) return false;                                                          \
        *(Unaligned *)unsafe_place(args + 1) = (Type)args[3].bits;                                      \
        return true;                                                                                    \
    }                                                                                                   \
    INTRINSIC(get_##name##_volatile) {                                                                  \
        return is_reachable(args) &&                                                                    \
               yields(args, (Slot){.bits = (Wide)atomic_load((_Atomic Type *)unsafe_place(args + 1))}); \
    }                                                                                                   \
    INTRINSIC(put_##name##_volatile) {                                                                  \
        if (!is_reachable(args)) return false;                                                          \
        atomic_store((_Atomic Type *)unsafe_place(args + 1), (Type)args[3].bits);                       \
        return true;                                                                                    \
    }

#define UPDATERS(name, Type)                                                                                \
    INTRINSIC(exchange_##name) {                                                                            \
        Type found = (Type)args[3].bits;                                                                    \
        if (!is_reachable(args)) return false;                                                              \
        atomic_compare_exchange_strong((_Atomic Type *)unsafe_place(args + 1), &found, (Type)args[4].bits); \
        return yields(args, (Slot){.bits = found});                                                         \
    }                                                                                                       \
    INTRINSIC(set_##name##_if_equal) {                                                                      \
        return exchange_##name(thread, args) &&                                                             \
               yields(args, slot_of_int((Type)args[0].bits == (Type)args[3].bits));                         \
    }                                                                                                       \
    INTRINSIC(add_to_##name) {                                                                              \
        return is_reachable(args) &&                                                                        \
               yields(args, (Slot){.bits = atomic_fetch_add((_Atomic Type *)unsafe_place(args + 1),         \
                                                            (Type)args[3].bits)});                          \
    }                                                                                                       \
    INTRINSIC(release_##name) {                                                                             \
        if (!is_reachable(args)) return false;                                                              \
        store_release((_Atomic Type *)unsafe_place(args + 1), (Type)args[3].bits);                          \
        return true;                                                                                        \
    }
// NOLINTEND(bugprone-macro-parentheses)

ACCESSORS(byte, int8_t, uint32_t)
ACCESSORS(short, int16_t, uint32_t)
ACCESSORS(char, uint16_t, uint32_t)
ACCESSORS(32, uint32_t, uint32_t)
ACCESSORS(64, uint64_t, uint64_t)
UPDATERS(32, uint32_t)
UPDATERS(64, uint64_t)

// Any byte other than 0 is true.
INTRINSIC(get_boolean) {
    return get_byte_volatile(thread, args) && yields(args, slot_of_int(args[0].as_int != 0));
}

INTRINSIC(get_reference) {
    return yields(args, slot_of_ref(heap_load_any(unsafe_holder(args + 1), unsafe_place(args + 1))));
}

INTRINSIC(put_reference) {
    heap_store(unsafe_holder(args + 1), unsafe_place(args + 1), args[3].as_ref);
    return true;
}

INTRINSIC(put_reference_volatile) {
    heap_store_volatile(unsafe_holder(args + 1), unsafe_place(args + 1), args[3].as_ref);
    return true;
}

INTRINSIC(exchange_reference) {
    return yields(args, slot_of_ref(heap_compare_exchange(unsafe_holder(args + 1), unsafe_place(args + 1),
                                                          args[3].as_ref, args[4].as_ref)));
}

INTRINSIC(set_reference_if_equal) {
    return exchange_reference(thread, args) && yields(args, slot_of_int(args[0].as_ref == args[3].as_ref));
}

INTRINSIC(full_fence) {
    atomic_thread_fence(memory_order_seq_cst);
    return true;
}

INTRINSIC(half_fence) {
    atomic_thread_fence(memory_order_acq_rel);
    return true;
}

#define AT "(Ljava/lang/Object;J"
#define ACCESS(name, function, signature) \
    {name, .builtin = unsafe_throw_fault, .intrinsic = function, .descriptor = signature}
#define ACCESSES(Name, letter, getter, volatile_getter, size)                                  \
    ACCESS("get" Name, getter, AT ")" letter), ACCESS("put" Name, put_##size, AT letter ")V"), \
        ACCESS("get" Name "Volatile", volatile_getter, NULL),                                  \
        ACCESS("get" Name "Acquire", volatile_getter, NULL),                                   \
        ACCESS("put" Name "Volatile", put_##size##_volatile, NULL)
#define UNALIGNED(Name, letter, size)                          \
    ACCESS("get" Name "Unaligned", get_##size, AT ")" letter), \
        ACCESS("put" Name "Unaligned", put_##size, AT letter ")V")
#define UPDATES(Name, size)                                            \
    ACCESS("compareAndSet" Name, set_##size##_if_equal, NULL),         \
        ACCESS("weakCompareAndSet" Name, set_##size##_if_equal, NULL), \
        ACCESS("compareAndExchange" Name, exchange_##size, NULL)

const NativeClass unsafe_access_natives[] = {
    NATIVES_OF("jdk/internal/misc/Unsafe", ACCESSES("Boolean", "Z", get_boolean, get_boolean, byte),
               ACCESSES("Byte", "B", get_byte, get_byte_volatile, byte),
               ACCESSES("Short", "S", get_short, get_short_volatile, short),
               ACCESSES("Char", "C", get_char, get_char_volatile, char),
               ACCESSES("Int", "I", get_32, get_32_volatile, 32),
               ACCESSES("Float", "F", get_32, get_32_volatile, 32),
               ACCESSES("Long", "J", get_64, get_64_volatile, 64),
               ACCESSES("Double", "D", get_64, get_64_volatile, 64),
               ACCESSES("Reference", "Ljava/lang/Object;", get_reference, get_reference, reference),
               UNALIGNED("Short", "S", short), UNALIGNED("Char", "C", char), UNALIGNED("Int", "I", 32),
               UNALIGNED("Long", "J", 64), UPDATES("Int", 32), UPDATES("Long", 64),
               UPDATES("Reference", reference), ACCESS("getAndAddInt", add_to_32, NULL),
               ACCESS("getAndAddLong", add_to_64, NULL), ACCESS("putIntRelease", release_32, NULL),
               ACCESS("putLongRelease", release_64, NULL), ACCESS("putReferenceRelease", put_reference, NULL),
               {"fullFence", .intrinsic = full_fence}, {"loadFence", .intrinsic = half_fence},
               {"storeFence", .intrinsic = half_fence}),
    {0},
};

// Unsafe's loads, stores and atomic updates, each of which is one of the instructions in dispatch/ops/raw.h.
// Those that the library writes in Java, in terms of the others, are listed for the optimiser's sake.

#include "core/jdk/natives.h"

#define AT "(Ljava/lang/Object;J"
#define ACCESS(name, opcode, signature) {name, .descriptor = (signature), OPERATION(opcode, 1)}
#define ACCESSES(Name, letter, storage)                                  \
    ACCESS("get" Name, get_raw_##storage, AT ")" letter),                \
        ACCESS("put" Name, put_raw_##storage, AT letter ")V"),           \
        ACCESS("get" Name "Volatile", get_volatile_raw_##storage, NULL), \
        ACCESS("put" Name "Volatile", put_volatile_raw_##storage, NULL)
#define UNALIGNED(Name, letter, storage)                              \
    ACCESS("get" Name "Unaligned", get_raw_##storage, AT ")" letter), \
        ACCESS("put" Name "Unaligned", put_raw_##storage, AT letter ")V")
#define COMPARISONS(Name, storage)                                 \
    ACCESS("compareAndSet" Name, compare_and_set_##storage, NULL), \
        ACCESS("compareAndExchange" Name, compare_and_exchange_##storage, NULL)

const NativeClass unsafe_access_natives[] = {
    NATIVES_OF("jdk/internal/misc/Unsafe", ACCESSES("Boolean", "Z", boolean), ACCESSES("Byte", "B", byte),
               ACCESSES("Short", "S", short), ACCESSES("Char", "C", char), ACCESSES("Int", "I", 32),
               ACCESSES("Float", "F", 32), ACCESSES("Long", "J", 64), ACCESSES("Double", "D", 64),
               ACCESSES("Reference", "Ljava/lang/Object;", ref), UNALIGNED("Short", "S", short),
               UNALIGNED("Char", "C", char), UNALIGNED("Int", "I", 32), UNALIGNED("Long", "J", 64),
               COMPARISONS("Int", 32), COMPARISONS("Long", 64), COMPARISONS("Reference", ref),
               ACCESS("getAndAddInt", add_raw_32, NULL), ACCESS("getAndAddLong", add_raw_64, NULL),
               ACCESS("putIntRelease", release_raw_32, NULL), ACCESS("putLongRelease", release_raw_64, NULL),
               ACCESS("putReferenceRelease", put_raw_ref, NULL), ACCESS("fullFence", full_fence, NULL),
               ACCESS("loadFence", half_fence, NULL), ACCESS("storeFence", half_fence, NULL)),
    {0},
};

#include "core/model/object.h"

#include "core/base/memory.h"

char *heap_base;

bool address_space_reserve(size_t heap_bytes) {
    char *start = memory_reserve(CLASSES_BELOW_HEAP + heap_bytes, 2 * MB);
    if (start != NULL) heap_base = start + CLASSES_BELOW_HEAP;
    return start != NULL;
}

// Marsaglia's 32-bit xorshift. The state is never 0.
static uint32_t next_random(uint32_t *state) {
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    return *state;
}

uint32_t object_hash(Ref ref, uint32_t *generator) {
    Object *object = object_at(ref);
    uint32_t state = load_relaxed(&object->state);
    while (state >> STATE_HASH_SHIFT == 0) {
        uint32_t hashed = state | next_random(generator) << STATE_HASH_SHIFT;
        if (atomic_compare_exchange_weak(&object->state, &state, hashed)) state = hashed;
    }
    return state >> STATE_HASH_SHIFT;
}

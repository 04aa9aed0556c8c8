#include "core/classfile/pair_set.h"

#include <string.h>

void pair_set_reset(PairSet *set, size_t most) {
    size_t slots = 4;
    while (slots < 2 * most) slots *= 2;
    set->count = 0;
    vector_reserve(set, slots);
    set->count = slots;
    memset(set->items, 0, slots * sizeof(Pair));
}

bool pair_set_add(PairSet *set, uint64_t first, uint64_t second) {
    const uint64_t multiplier = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t hash = (first * multiplier + second) * multiplier;
    for (size_t index = hash >> (64 - __builtin_ctzll(set->count));; index++) {
        Pair *pair = &set->items[index & (set->count - 1)];
        if (pair->first == first && pair->second == second) return false;
        if (pair->first == 0) {
            *pair = (Pair){first, second};
            return true;
        }
    }
}

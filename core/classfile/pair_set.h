// A set of pairs of words, for finding duplicates in linear time. The first word of a pair is never zero.
// Its storage is kept from one use to the next.
#pragma once

#include "core/base/vector.h"

typedef struct Pair {
    uint64_t first;
    uint64_t second;
} Pair;

// `vector_free` frees it.
typedef VECTOR(Pair) PairSet;

// Empties the set, and makes room for `most` pairs.
void pair_set_reset(PairSet *set, size_t most);
// Returns false if the pair was there already.
bool pair_set_add(PairSet *set, uint64_t first, uint64_t second);

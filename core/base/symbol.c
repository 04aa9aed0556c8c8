#include "core/base/symbol.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/memory.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Arena storage;
// An entry packs a symbol's address with the low bits of its hash. So the table can be searched and made
// larger without touching each symbol on the way, which would miss the cache every time.
static uint64_t *buckets;
static size_t capacity;
static size_t count;

uint32_t hash_bytes(const char *text, size_t length) {
    const uint64_t multiplier = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t hash = length;
    size_t at = 0;
    for (; at + 8 <= length; at += 8) {
        uint64_t word;
        memcpy(&word, text + at, 8);
        hash = (hash ^ word) * multiplier;
        hash ^= hash >> 32;
    }
    for (; at < length; at++) hash = hash * 257 + (uint8_t)text[at];
    return (uint32_t)((hash * multiplier) >> 32);
}

enum { KEPT_HASH_BITS = 19, KEPT_HASH_MASK = (1 << KEPT_HASH_BITS) - 1, ALIGNMENT_BITS = 3 };

static const Symbol *symbol_in(uint64_t entry) {
    return (const Symbol *)(entry >> KEPT_HASH_BITS << ALIGNMENT_BITS);
}

static void grow(void) {
    size_t larger = MAX(2 * capacity, 32 * KB);
    uint64_t *moved = memory_allocate(larger * sizeof *moved);
    for (size_t i = 0; i < capacity; i++) {
        if (buckets[i] == 0) continue;
        size_t index = (larger > KEPT_HASH_MASK ? symbol_in(buckets[i])->hash : buckets[i]) & (larger - 1);
        while (moved[index] != 0) index = (index + 1) & (larger - 1);
        moved[index] = buckets[i];
    }
    free(buckets);
    buckets = moved;
    capacity = larger;
}

const Symbol *symbol_intern(const char *text, size_t length) {
    uint32_t hash = hash_bytes(text, length);
    pthread_mutex_lock(&lock);
    if (count >= capacity / 2) grow();
    size_t index = hash & (capacity - 1);
    for (; buckets[index] != 0; index = (index + 1) & (capacity - 1)) {
        if (((buckets[index] ^ hash) & KEPT_HASH_MASK) != 0) continue;
        const Symbol *symbol = symbol_in(buckets[index]);
        if (symbol->length == length && memcmp(symbol->text, text, length) == 0) break;
    }
    if (buckets[index] == 0) {
        Symbol *fresh = arena_allocate(&storage, sizeof(Symbol) + length + 1);
        fresh->hash = hash;
        fresh->length = (uint32_t)length;
        memcpy(fresh->text, text, length);
        buckets[index] = (uintptr_t)fresh >> ALIGNMENT_BITS << KEPT_HASH_BITS | (hash & KEPT_HASH_MASK);
        count++;
    }
    const Symbol *symbol = symbol_in(buckets[index]);
    pthread_mutex_unlock(&lock);
    return symbol;
}

const Symbol *symbol_of(const char *text) {
    return symbol_intern(text, strlen(text));
}

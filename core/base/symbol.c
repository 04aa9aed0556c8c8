#include "core/base/symbol.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/memory.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Arena storage;
static const Symbol **buckets;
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

static void grow(void) {
    size_t larger = MAX(2 * capacity, 32 * KB);
    const Symbol **moved = memory_allocate(larger * sizeof(const Symbol *));
    for (size_t i = 0; i < capacity; i++) {
        if (buckets[i] == NULL) continue;
        size_t index = buckets[i]->hash & (larger - 1);
        while (moved[index] != NULL) index = (index + 1) & (larger - 1);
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
    const Symbol *symbol;
    while ((symbol = buckets[index]) != NULL) {
        if (symbol->hash == hash && symbol->length == length && memcmp(symbol->text, text, length) == 0)
            break;
        index = (index + 1) & (capacity - 1);
    }
    if (symbol == NULL) {
        Symbol *fresh = arena_allocate(&storage, sizeof(Symbol) + length + 1);
        fresh->hash = hash;
        fresh->length = (uint32_t)length;
        memcpy(fresh->text, text, length);
        symbol = buckets[index] = fresh;
        count++;
    }
    pthread_mutex_unlock(&lock);
    return symbol;
}

const Symbol *symbol_of(const char *text) {
    return symbol_intern(text, strlen(text));
}

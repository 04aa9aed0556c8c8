// A hash table from a word that is not zero, usually the address of a symbol, to a pointer.
// A zeroed table is empty and ready. It is not thread-safe, and entries are never removed.
#pragma once

#include "core/base/memory.h"

typedef struct TableEntry {
    const void *key; // NULL in a free entry.
    void *value;
} TableEntry;

typedef struct Table {
    Arena *arena; // Where the entries live. If NULL they are on the C heap, until `table_free`.
    TableEntry *entries;
    uint32_t capacity;
    uint32_t count;
} Table;

// Returns NULL if the key is absent.
void *table_get(const Table *table, const void *key);
void table_put(Table *table, const void *key, void *value);
void table_free(Table *table);

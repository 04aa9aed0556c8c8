#include "core/base/table.h"

#include <stdlib.h>

static TableEntry *find(const Table *table, const void *key) {
    uint32_t mask = table->capacity - 1;
    uint32_t index = (uint32_t)(((uintptr_t)key * UINT64_C(0x9E3779B97F4A7C15)) >> 32) & mask;
    while (table->entries[index].key != NULL && table->entries[index].key != key) index = (index + 1) & mask;
    return &table->entries[index];
}

static void grow(Table *table) {
    Table old = *table;
    table->capacity = MAX(2 * old.capacity, 8);
    size_t bytes = table->capacity * sizeof(TableEntry);
    table->entries = table->arena != NULL ? arena_allocate(table->arena, bytes) : memory_allocate(bytes);
    for (uint32_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].key != NULL) *find(table, old.entries[i].key) = old.entries[i];
    }
    table_free(&old);
}

void *table_get(const Table *table, const void *key) {
    return table->capacity == 0 ? NULL : find(table, key)->value;
}

void table_put(Table *table, const void *key, void *value) {
    if (table->count >= table->capacity / 4 * 3) grow(table);
    TableEntry *entry = find(table, key);
    if (entry->key == NULL) table->count++;
    *entry = (TableEntry){key, value};
}

void table_free(Table *table) {
    if (table->arena == NULL) free(table->entries);
    *table = (Table){.arena = table->arena};
}

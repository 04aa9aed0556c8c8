// The table of symbols is open-addressed, and is searched without a lock. Adding to it takes the lock.

#include "core/base/symbol.h"

#include <string.h>

#include "core/base/memory.h"

// An entry packs a symbol's address with the low bits of its hash. So the table can be searched and made
// larger without touching each symbol on the way, which would miss the cache every time.
typedef struct SymbolTable {
    size_t mask;
    _Atomic uint64_t entries[];
} SymbolTable;

enum { KEPT_HASH_BITS = 19, KEPT_HASH_MASK = (1 << KEPT_HASH_BITS) - 1, ALIGNMENT_BITS = 3 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
// It has the tables too. One that has been outgrown stays, since some thread may be searching it.
static Arena storage = PRIVATE_ARENA;
static SymbolTable *_Atomic table;
static size_t count;

ALWAYS_INLINE uint64_t load_bytes(const char *text, size_t length) {
    uint64_t word = 0;
    memcpy(&word, text, length);
    return word;
}

ALWAYS_INLINE uint64_t mix(uint64_t hash, uint64_t word) {
    unsigned __int128 product = (unsigned __int128)(hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

// The last load overlaps the one before, since a loop over the odd bytes would be mispredicted.
uint32_t hash_bytes(const char *text, size_t length) {
    uint64_t hash = mix(0, length);
    for (size_t at = 0; at + 8 < length; at += 8) hash = mix(hash, load_bytes(text + at, 8));
    uint64_t last = length >= 8   ? load_bytes(text + length - 8, 8)
                    : length >= 4 ? load_bytes(text, 4) << 32 | load_bytes(text + length - 4, 4)
                    : length >= 2 ? load_bytes(text, 2) << 16 | load_bytes(text + length - 2, 2)
                    : length == 1 ? load_bytes(text, 1)
                                  : 0;
    return (uint32_t)mix(hash, last);
}

static const Symbol *symbol_in(uint64_t entry) {
    return (const Symbol *)(entry >> KEPT_HASH_BITS << ALIGNMENT_BITS);
}

static void grow(void) {
    const SymbolTable *old = table;
    size_t capacity = old == NULL ? 32 * KB : 2 * (old->mask + 1);
    SymbolTable *larger = arena_allocate(&storage, sizeof(SymbolTable) + capacity * sizeof(uint64_t));
    larger->mask = capacity - 1;
    for (size_t i = 0; old != NULL && i <= old->mask; i++) {
        uint64_t entry = load_relaxed(&old->entries[i]);
        if (entry == 0) continue;
        size_t index = (larger->mask > KEPT_HASH_MASK ? symbol_in(entry)->hash : entry) & larger->mask;
        while (load_relaxed(&larger->entries[index]) != 0) index = (index + 1) & larger->mask;
        store_relaxed(&larger->entries[index], entry);
    }
    store_release(&table, larger);
}

// Returns NULL if the symbol is absent, and leaves `index` at its entry or the free one.
ALWAYS_INLINE const Symbol *search(const SymbolTable *in, const char *text, size_t length, uint32_t hash,
                                   size_t *index) {
    for (*index = hash & in->mask;; *index = (*index + 1) & in->mask) {
        uint64_t entry = load_acquire(&in->entries[*index]);
        if (entry == 0) return NULL;
        if (((entry ^ hash) & KEPT_HASH_MASK) != 0) continue;
        const Symbol *symbol = symbol_in(entry);
        if (symbol->length == length && memcmp(symbol->text, text, length) == 0) return symbol;
    }
}

static const Symbol *add(const char *text, size_t length, uint32_t hash) {
    pthread_mutex_lock(&lock);
    if (table == NULL || count > table->mask / 2) grow();
    size_t index = 0;
    const Symbol *symbol = search(table, text, length, hash, &index);
    if (symbol == NULL) {
        Symbol *fresh = arena_allocate(&storage, sizeof(Symbol) + length + 1);
        fresh->hash = hash;
        fresh->length = (uint32_t)length;
        memcpy(fresh->text, text, length);
        store_release(&table->entries[index],
                      (uintptr_t)fresh >> ALIGNMENT_BITS << KEPT_HASH_BITS | (hash & KEPT_HASH_MASK));
        count++;
        symbol = fresh;
    }
    pthread_mutex_unlock(&lock);
    return symbol;
}

const Symbol *symbol_intern(const char *text, size_t length) {
    uint32_t hash = hash_bytes(text, length);
    const SymbolTable *current = load_acquire(&table);
    const Symbol *symbol = current == NULL ? NULL : search(current, text, length, hash, &(size_t){0});
    return symbol != NULL ? symbol : add(text, length, hash);
}

const Symbol *symbol_of(const char *text) {
    return symbol_intern(text, strlen(text));
}

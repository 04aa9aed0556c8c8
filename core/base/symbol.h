// Interned names. Equal names are one Symbol, so they compare by address. Symbols live for ever, and any
// thread may intern one at any time.
#pragma once

#include "core/base/util.h"

typedef struct Symbol {
    uint32_t hash;
    uint32_t length;
    _Atomic uint32_t note; // For descriptor.c, which keeps here what it has found in a method descriptor.
    char text[];           // Modified UTF-8, ending in a zero byte.
} Symbol;

uint32_t hash_bytes(const char *text, size_t length);

const Symbol *symbol_intern(const char *text, size_t length) __attribute__((returns_nonnull));
const Symbol *symbol_of(const char *text) __attribute__((returns_nonnull));

ALWAYS_INLINE const Symbol *symbol_cached(const Symbol *_Atomic *cache, const char *text) {
    const Symbol *symbol = load_acquire(cache);
    if (unlikely(symbol == NULL)) {
        symbol = symbol_of(text);
        store_release(cache, symbol);
    }
    return symbol;
}

// The symbol for a string literal, interned once for each place of use.
#define SYMBOL(literal)                        \
    ({                                         \
        static const Symbol *_Atomic interned; \
        symbol_cached(&interned, "" literal);  \
    })

// Text that is still in the class file. Comparing it there spares the symbol table most of the pool.
#pragma once

#include <string.h>

#include "core/classfile/classfile.h"

// The bytes of a Utf8 entry.
ALWAYS_INLINE Bytes pool_spelling(const ConstantPool *pool, uint32_t index) {
    const uint8_t *body = pool_body(pool, index);
    return (Bytes){body + 2, read_u16(body)};
}

ALWAYS_INLINE bool spelling_is(Bytes spelling, const char *text) {
    return spelling.length == strlen(text) && memcmp(spelling.start, text, spelling.length) == 0;
}

// The arguments that print a spelling under "%.*s".
#define SPELLING_ARGUMENTS(spelling) (int)(spelling).length, (const char *)(spelling).start

#include "core/classfile/pool.h"

#include "core/classfile/spelling.h"

// Threads that race here store the same symbol.
const Symbol *pool_intern(const ConstantPool *pool, uint32_t index) {
    Bytes spelling = pool_spelling(pool, index);
    const Symbol *symbol = symbol_intern((const char *)spelling.start, spelling.length);
    store_release(&pool->cache[index], (void *)symbol);
    return symbol;
}

uint64_t pool_number(const ConstantPool *pool, uint32_t index) {
    const uint8_t *body = pool_body(pool, index);
    bool wide = pool->tags[index] == CONSTANT_LONG || pool->tags[index] == CONSTANT_DOUBLE;
    return wide ? (uint64_t)read_u32(body) << 32 | read_u32(body + 4) : read_u32(body);
}

#include "core/classfile/pool.h"

#include "core/classfile/spelling.h"

const Symbol *pool_utf8(const ConstantPool *pool, uint32_t index) {
    const Symbol *symbol = load_acquire(&pool->cache[index]);
    if (symbol == NULL) {
        // Threads that race here store the same symbol.
        Bytes spelling = pool_spelling(pool, index);
        symbol = symbol_intern((const char *)spelling.start, spelling.length);
        store_release(&pool->cache[index], (void *)symbol);
    }
    return symbol;
}

const Symbol *pool_name(const ConstantPool *pool, uint32_t index) {
    return pool_utf8(pool, read_u16(pool_body(pool, index)));
}

uint64_t pool_number(const ConstantPool *pool, uint32_t index) {
    const uint8_t *body = pool_body(pool, index);
    bool wide = pool->tags[index] == CONSTANT_LONG || pool->tags[index] == CONSTANT_DOUBLE;
    return wide ? (uint64_t)read_u32(body) << 32 | read_u32(body + 4) : read_u32(body);
}

MemberRef pool_name_and_type(const ConstantPool *pool, uint32_t index) {
    const uint8_t *body = pool_body(pool, index);
    return (MemberRef){0, pool_utf8(pool, read_u16(body)), pool_utf8(pool, read_u16(body + 2))};
}

MemberRef pool_member(const ConstantPool *pool, uint32_t index) {
    const uint8_t *body = pool_body(pool, index);
    MemberRef member = pool_name_and_type(pool, read_u16(body + 2));
    member.owner = read_u16(body);
    return member;
}

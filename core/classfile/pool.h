// The constant pool of a class file (JVMS 4.4). Entries stay in the file's bytes, and names are interned
// only when first asked for. Every function expects an index of the right kind.
#pragma once

#include "core/base/symbol.h"

typedef enum ConstantTag : uint8_t {
    CONSTANT_NONE = 0, // Index 0, and the index after a long or a double.
    CONSTANT_UTF8 = 1,
    CONSTANT_INTEGER = 3,
    CONSTANT_FLOAT = 4,
    CONSTANT_LONG = 5,
    CONSTANT_DOUBLE = 6,
    CONSTANT_CLASS = 7,
    CONSTANT_STRING = 8,
    CONSTANT_FIELD = 9,
    CONSTANT_METHOD = 10,
    CONSTANT_INTERFACE_METHOD = 11,
    CONSTANT_NAME_AND_TYPE = 12,
    CONSTANT_METHOD_HANDLE = 15,
    CONSTANT_METHOD_TYPE = 16,
    CONSTANT_DYNAMIC = 17,
    CONSTANT_INVOKE_DYNAMIC = 18,
    CONSTANT_MODULE = 19,
    CONSTANT_PACKAGE = 20,
} ConstantTag;

// The kinds of method handle (JVMS 5.4.3.5).
typedef enum HandleKind : uint8_t {
    REF_GET_FIELD = 1,
    REF_GET_STATIC,
    REF_PUT_FIELD,
    REF_PUT_STATIC,
    REF_INVOKE_VIRTUAL,
    REF_INVOKE_STATIC,
    REF_INVOKE_SPECIAL,
    REF_NEW_INVOKE_SPECIAL,
    REF_INVOKE_INTERFACE,
} HandleKind;

typedef struct ConstantPool {
    const uint8_t *bytes;
    const uint32_t *offsets; // Where in `bytes` each entry's body starts, just after its tag.
    const ConstantTag *tags;
    // One word for each entry. Those of Utf8 entries cache their symbols; the rest are the runtime's.
    void *_Atomic *cache;
    uint16_t count;
} ConstantPool;

// A field, method, dynamic constant or dynamic call site.
typedef struct MemberRef {
    uint16_t owner; // The pool index of the class, or else the index of the bootstrap method.
    const Symbol *name;
    const Symbol *descriptor;
} MemberRef;

ALWAYS_INLINE uint16_t read_u16(const uint8_t *at) {
    return (uint16_t)(at[0] << 8 | at[1]);
}

ALWAYS_INLINE uint32_t read_u32(const uint8_t *at) {
    return (uint32_t)read_u16(at) << 16 | read_u16(at + 2);
}

// CONSTANT_NONE also for an index that is out of range.
ALWAYS_INLINE ConstantTag pool_tag(const ConstantPool *pool, uint32_t index) {
    return index < pool->count ? pool->tags[index] : CONSTANT_NONE;
}

ALWAYS_INLINE const uint8_t *pool_body(const ConstantPool *pool, uint32_t index) {
    return pool->bytes + pool->offsets[index];
}

const Symbol *pool_intern(const ConstantPool *pool, uint32_t index);

ALWAYS_INLINE const Symbol *pool_utf8(const ConstantPool *pool, uint32_t index) {
    const Symbol *symbol = load_acquire(&pool->cache[index]);
    return symbol != NULL ? symbol : pool_intern(pool, index);
}

// The text that a Class, String or MethodType entry points to.
ALWAYS_INLINE const Symbol *pool_name(const ConstantPool *pool, uint32_t index) {
    return pool_utf8(pool, read_u16(pool_body(pool, index)));
}

// The bits of an Integer, Float, Long or Double entry; the first two are zero-extended.
uint64_t pool_number(const ConstantPool *pool, uint32_t index);

// A NameAndType entry; `owner` is 0.
ALWAYS_INLINE MemberRef pool_name_and_type(const ConstantPool *pool, uint32_t index) {
    const uint8_t *body = pool_body(pool, index);
    return (MemberRef){0, pool_utf8(pool, read_u16(body)), pool_utf8(pool, read_u16(body + 2))};
}

ALWAYS_INLINE MemberRef pool_member(const ConstantPool *pool, uint32_t index) {
    const uint8_t *body = pool_body(pool, index);
    MemberRef member = pool_name_and_type(pool, read_u16(body + 2));
    member.owner = read_u16(body);
    return member;
}

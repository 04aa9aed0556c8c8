// Reads attributes where they lie in the class file. Most are never looked at, so none is copied.
#include "core/classfile/attribute.h"

#include "core/classfile/spelling.h"

static const struct {
    const char *name;
    uint8_t length;
    uint8_t since;
} KINDS[ATTRIBUTE_UNKNOWN] = {
#define X(name, since) {#name, sizeof #name - 1, since},
    ATTRIBUTES(X)
#undef X
};

ALWAYS_INLINE bool is_kind(const ClassFile *file, Bytes name, AttributeKind kind) {
    return name.length == KINDS[kind].length && memcmp(name.start, KINDS[kind].name, name.length) == 0 &&
           file->major_version >= KINDS[kind].since;
}

AttributeKind attribute_kind(const ClassFile *file, uint16_t name_index) {
    Bytes name = pool_spelling(&file->pool, name_index);
    AttributeKind kind = 0;
    while (kind < ATTRIBUTE_UNKNOWN && !is_kind(file, name, kind)) kind++;
    return kind;
}

const char *attribute_name(AttributeKind kind) {
    return KINDS[kind].name;
}

bool attribute_next_of(const ClassFile *file, AttributeCursor *cursor, AttributeKind kind, Bytes *body) {
    for (Attribute attribute; attribute_next(cursor, &attribute);) {
        if (is_kind(file, pool_spelling(&file->pool, attribute.name_index), kind)) {
            *body = attribute.body;
            return true;
        }
    }
    return false;
}

Bytes attribute_find(const ClassFile *file, Attributes attributes, AttributeKind kind) {
    AttributeCursor cursor = attribute_cursor(attributes);
    Bytes body = {0};
    attribute_next_of(file, &cursor, kind, &body);
    return body;
}

const uint8_t *classfile_skip_attributes(Attributes attributes) {
    AttributeCursor cursor = attribute_cursor(attributes);
    for (Attribute attribute; attribute_next(&cursor, &attribute);) continue;
    return cursor.at;
}

HandlerInfo classfile_handler(const CodeInfo *code, uint32_t index) {
    const uint8_t *at = code->handlers + (size_t)8 * index;
    return (HandlerInfo){read_u16(at), read_u16(at + 2), read_u16(at + 4), read_u16(at + 6)};
}

// The entries may come in any order, and in several attributes (JVMS 4.7.12). Among entries that start
// together HotSpot reports the first for that very index, and the last for those after it.
int32_t classfile_line_number(const ClassFile *file, const MemberInfo *method, uint32_t bci) {
    if (method->code == NULL) return -1;
    AttributeCursor cursor = attribute_cursor(classfile_code(method).attributes);
    uint32_t nearest = 0;
    int32_t line = -1;
    for (Bytes table; attribute_next_of(file, &cursor, ATTRIBUTE_LineNumberTable, &table);) {
        for (uint32_t at = 2; at < table.length; at += 4) {
            uint32_t start = read_u16(table.start + at);
            if (start > bci || start < nearest) continue;
            nearest = start;
            line = read_u16(table.start + at + 2);
            if (start == bci) return line;
        }
    }
    return line;
}

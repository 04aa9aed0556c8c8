// The attributes that have a meaning to the VM (JVMS 4.7), and a way to walk a table of them.
#pragma once

#include "core/classfile/classfile.h"
#include "core/classfile/version.h"

// As X(name, the first major version in which it counts). In an older file an attribute of the same name
// is a private one, and is ignored. MethodParameters counts everywhere because it does on HotSpot.
#define ATTRIBUTES(X)                               \
    X(Code, JAVA_1)                                 \
    X(LineNumberTable, JAVA_1)                      \
    X(LocalVariableTable, JAVA_1)                   \
    X(StackMapTable, JAVA_6)                        \
    X(Signature, JAVA_5)                            \
    X(Exceptions, JAVA_1)                           \
    X(ConstantValue, JAVA_1)                        \
    X(LocalVariableTypeTable, JAVA_5)               \
    X(SourceFile, JAVA_1)                           \
    X(SourceDebugExtension, JAVA_1)                 \
    X(InnerClasses, JAVA_1)                         \
    X(EnclosingMethod, JAVA_5)                      \
    X(BootstrapMethods, JAVA_7)                     \
    X(NestHost, JAVA_11)                            \
    X(NestMembers, JAVA_11)                         \
    X(Record, JAVA_16)                              \
    X(PermittedSubclasses, JAVA_17)                 \
    X(MethodParameters, JAVA_1)                     \
    X(Synthetic, JAVA_1)                            \
    X(Deprecated, JAVA_1)                           \
    X(AnnotationDefault, JAVA_5)                    \
    X(RuntimeVisibleAnnotations, JAVA_5)            \
    X(RuntimeInvisibleAnnotations, JAVA_5)          \
    X(RuntimeVisibleParameterAnnotations, JAVA_5)   \
    X(RuntimeInvisibleParameterAnnotations, JAVA_5) \
    X(RuntimeVisibleTypeAnnotations, JAVA_5)        \
    X(RuntimeInvisibleTypeAnnotations, JAVA_5)

typedef enum AttributeKind : uint8_t {
#define X(name, since) ATTRIBUTE_##name,
    ATTRIBUTES(X)
#undef X
        ATTRIBUTE_UNKNOWN
} AttributeKind;

// An entry of a LocalVariableTable: start, length, name, descriptor and local (JVMS 4.7.13).
enum { VARIABLE_ENTRY_BYTES = 10 };

// In the file, the pool indices of a member's name and descriptor stand just before its attributes.
ALWAYS_INLINE uint16_t member_name_index(const MemberInfo *member) {
    return read_u16(member->attributes.table - 4);
}

ALWAYS_INLINE uint16_t member_descriptor_index(const MemberInfo *member) {
    return read_u16(member->attributes.table - 2);
}

typedef struct Attribute {
    uint16_t name_index;
    Bytes body;
} Attribute;

typedef struct AttributeCursor {
    const uint8_t *at;
    uint16_t remaining;
} AttributeCursor;

// The table must be known to lie within the file.
ALWAYS_INLINE AttributeCursor attribute_cursor(Attributes attributes) {
    return (AttributeCursor){attributes.table + 2, read_u16(attributes.table)};
}

ALWAYS_INLINE bool attribute_next(AttributeCursor *cursor, Attribute *attribute) {
    if (cursor->remaining == 0) return false;
    *attribute = (Attribute){read_u16(cursor->at), {cursor->at + 6, read_u32(cursor->at + 2)}};
    cursor->at = attribute->body.start + attribute->body.length;
    cursor->remaining--;
    return true;
}

// Advances past the next attribute of a kind, and gives its body. A few kinds may occur many times.
bool attribute_next_of(const ClassFile *file, AttributeCursor *cursor, AttributeKind kind, Bytes *body);
// The body of the first attribute of a kind, which is absent if there is none or the kind is newer than the
// file. Unless it holds annotations, the body is well formed and its pool indices are of the right kinds.
Bytes attribute_find(const ClassFile *file, Attributes attributes, AttributeKind kind);

AttributeKind attribute_kind(const ClassFile *file, uint16_t name_index);
const char *attribute_name(AttributeKind kind);

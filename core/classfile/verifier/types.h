// The verification types (JVMS 4.10.1.2). Each fits in a word, and equal types have equal bits.
#pragma once

#include "core/classfile/descriptor.h"

typedef enum VKind : uint8_t {
    V_TOP, // Unusable. Zeroed memory is of this type.
    V_INT,
    V_FLOAT,
    V_LONG,
    V_DOUBLE,
    V_SECOND_HALF, // The word after a long or a double.
    V_RETURN_ADDRESS,
    V_UNINITIALIZED_THIS,
    V_UNINITIALIZED,
    V_NULL,
    V_OBJECT, // Of a class, an interface or an array.
} VKind;

// The low byte is the kind, and the rest its detail: the address of the class's name for V_OBJECT, the
// index of the `new` for V_UNINITIALIZED, or the number of the subroutine for V_RETURN_ADDRESS.
// Addresses in user space leave their top byte free, so one fits.
typedef struct VType {
    uint64_t bits;
} VType;

ALWAYS_INLINE VType vtype_detailed(VKind kind, uint64_t detail) {
    return (VType){detail << 8 | kind};
}

ALWAYS_INLINE VType vtype(VKind kind) {
    return vtype_detailed(kind, 0);
}

ALWAYS_INLINE VType vtype_object(const Symbol *name) {
    return vtype_detailed(V_OBJECT, (uintptr_t)name);
}

ALWAYS_INLINE VKind vtype_kind(VType type) {
    return (VKind)(type.bits & 0xFF);
}

ALWAYS_INLINE uint64_t vtype_detail(VType type) {
    return type.bits >> 8;
}

ALWAYS_INLINE const Symbol *vtype_name(VType type) {
    return (const Symbol *)(uintptr_t)vtype_detail(type);
}

ALWAYS_INLINE bool vtype_equal(VType a, VType b) {
    return a.bits == b.bits;
}

ALWAYS_INLINE bool vtype_is_wide(VType type) {
    return vtype_kind(type) == V_LONG || vtype_kind(type) == V_DOUBLE;
}

ALWAYS_INLINE bool vtype_is_uninitialized(VType type) {
    return vtype_kind(type) == V_UNINITIALIZED || vtype_kind(type) == V_UNINITIALIZED_THIS;
}

// Null and uninitialised objects count.
ALWAYS_INLINE bool vtype_is_reference(VType type) {
    return vtype_kind(type) >= V_UNINITIALIZED_THIS;
}

ALWAYS_INLINE bool vtype_is_array(VType type) {
    return vtype_kind(type) == V_OBJECT && vtype_name(type)->text[0] == '[';
}

// Every type narrower than int is verified as int.
ALWAYS_INLINE VType vtype_primitive(BasicType type) {
    return vtype(type == TYPE_LONG     ? V_LONG
                 : type == TYPE_DOUBLE ? V_DOUBLE
                 : type == TYPE_FLOAT  ? V_FLOAT
                                       : V_INT);
}

// The type that a field descriptor spells. That of void is V_TOP.
VType vtype_of_descriptor(const char *type);
// The type of an array whose components are of the named class.
VType vtype_array_of(const Symbol *component);
void vtype_print(Text *text, VType type);

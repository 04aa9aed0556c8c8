// Field and method descriptors (JVMS 4.3). Every function expects a valid one.
#pragma once

#include "core/base/symbol.h"
#include "core/base/text.h"

// A type, by the letter that starts its descriptor. Arrays count as TYPE_REFERENCE.
typedef enum BasicType : uint8_t {
    TYPE_BOOLEAN = 'Z',
    TYPE_BYTE = 'B',
    TYPE_CHAR = 'C',
    TYPE_SHORT = 'S',
    TYPE_INT = 'I',
    TYPE_LONG = 'J',
    TYPE_FLOAT = 'F',
    TYPE_DOUBLE = 'D',
    TYPE_REFERENCE = 'L',
    TYPE_VOID = 'V',
} BasicType;

ALWAYS_INLINE BasicType descriptor_type(const char *type) {
    return *type == '[' ? TYPE_REFERENCE : (BasicType)*type;
}

// Whether a value takes two locals, and two words of the operand stack.
ALWAYS_INLINE bool type_is_wide(BasicType type) {
    return type == TYPE_LONG || type == TYPE_DOUBLE;
}

// The Java keyword for a primitive type or void.
const char *type_keyword(BasicType type);

// What follows the field type that starts at `type`.
const char *descriptor_skip(const char *type);
const char *descriptor_return_type(const Symbol *method);
uint32_t descriptor_parameter_count(const Symbol *method);
// The name of the class of a reference type: "java/lang/String", or "[I" for an array.
const Symbol *descriptor_class_name(const char *type);

// Runs the following statement with `type` pointing at each parameter of a method descriptor.
// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name to declare.
#define each_parameter(type, method) \
    for (const char *type = (method)->text + 1; *type != ')'; type = descriptor_skip(type))
// NOLINTEND(bugprone-macro-parentheses)

// These append to `text` as Java source spells them: "java.lang.String[]", and "int, long".
void descriptor_print_type(Text *text, const char *type);
void descriptor_print_parameters(Text *text, const Symbol *method);
// Appends a class name with dots for its slashes.
void descriptor_print_name(Text *text, const char *name);

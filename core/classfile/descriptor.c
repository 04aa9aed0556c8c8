#include "core/classfile/descriptor.h"

#include <string.h>

const char *type_keyword(BasicType type) {
    switch (type) {
    case TYPE_BOOLEAN: return "boolean";
    case TYPE_BYTE: return "byte";
    case TYPE_CHAR: return "char";
    case TYPE_SHORT: return "short";
    case TYPE_INT: return "int";
    case TYPE_LONG: return "long";
    case TYPE_FLOAT: return "float";
    case TYPE_DOUBLE: return "double";
    case TYPE_VOID: return "void";
    case TYPE_REFERENCE: break;
    }
    return NULL;
}

const char *descriptor_skip(const char *type) {
    while (*type == '[') type++;
    return (*type == 'L' ? strchr(type, ';') : type) + 1;
}

enum { OFFSET_BITS = 24 };

// The count of parameters, above the offset of the return type. A class name may
// contain a parenthesis, so the parameters must be walked and not searched.
static uint32_t summary_of(const Symbol *method) {
    uint32_t summary = load_relaxed(&method->note);
    if (likely(summary != 0)) return summary;
    const char *type = method->text + 1;
    for (; *type != ')'; type = descriptor_skip(type)) summary += 1U << OFFSET_BITS;
    summary |= (uint32_t)(type + 1 - method->text);
    store_relaxed(&((Symbol *)method)->note, summary);
    return summary;
}

const char *descriptor_return_type(const Symbol *method) {
    return method->text + (summary_of(method) & ((1U << OFFSET_BITS) - 1));
}

uint32_t descriptor_parameter_count(const Symbol *method) {
    return summary_of(method) >> OFFSET_BITS;
}

const Symbol *descriptor_class_name(const char *type) {
    size_t length = (size_t)(descriptor_skip(type) - type);
    return *type == '[' ? symbol_intern(type, length) : symbol_intern(type + 1, length - 2);
}

static void print_dotted(Text *text, const char *name, size_t length) {
    text_add_bytes(text, name, length);
    for (size_t i = text->count - length; i < text->count; i++) {
        if (text->items[i] == '/') text->items[i] = '.';
    }
}

void descriptor_print_name(Text *text, const char *name) {
    print_dotted(text, name, strlen(name));
}

void descriptor_print_type(Text *text, const char *type) {
    size_t dimensions = strspn(type, "[");
    const char *element = type + dimensions;
    if (*element == 'L') {
        print_dotted(text, element + 1, strcspn(element + 1, ";"));
    } else {
        text_add(text, "%s", type_keyword(descriptor_type(element)));
    }
    for (size_t i = 0; i < dimensions; i++) text_add(text, "[]");
}

void descriptor_print_parameters(Text *text, const Symbol *method) {
    each_parameter(type, method) {
        if (type != method->text + 1) text_add(text, ", ");
        descriptor_print_type(text, type);
    }
}

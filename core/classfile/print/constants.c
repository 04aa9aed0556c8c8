// The constant pool, and its entries wherever they are referred to.

#include <ctype.h>
#include <stdio.h>

#include "core/classfile/print/printer.h"
#include "core/classfile/spelling.h"

static const struct {
    const char *in_pool;
    const char *in_comment;
} tag_names[] = {
    [CONSTANT_NONE] = {"", "invalid"},
    [CONSTANT_UTF8] = {"Utf8", "Utf8"},
    [CONSTANT_INTEGER] = {"Integer", "int"},
    [CONSTANT_FLOAT] = {"Float", "float"},
    [CONSTANT_LONG] = {"Long", "long"},
    [CONSTANT_DOUBLE] = {"Double", "double"},
    [CONSTANT_CLASS] = {"Class", "class"},
    [CONSTANT_STRING] = {"String", "String"},
    [CONSTANT_FIELD] = {"Fieldref", "Field"},
    [CONSTANT_METHOD] = {"Methodref", "Method"},
    [CONSTANT_INTERFACE_METHOD] = {"InterfaceMethodref", "InterfaceMethod"},
    [CONSTANT_NAME_AND_TYPE] = {"NameAndType", "NameAndType"},
    [CONSTANT_METHOD_HANDLE] = {"MethodHandle", "MethodHandle"},
    [CONSTANT_METHOD_TYPE] = {"MethodType", "MethodType"},
    [CONSTANT_DYNAMIC] = {"Dynamic", "Dynamic"},
    [CONSTANT_INVOKE_DYNAMIC] = {"InvokeDynamic", "InvokeDynamic"},
    [CONSTANT_MODULE] = {"Module", "Module"},
    [CONSTANT_PACKAGE] = {"Package", "Package"},
};

static const char *const handle_kinds[] = {"",
                                           "getField",
                                           "getStatic",
                                           "putField",
                                           "putStatic",
                                           "invokeVirtual",
                                           "invokeStatic",
                                           "invokeSpecial",
                                           "newInvokeSpecial",
                                           "invokeInterface"};

static uint16_t part(const ClassFile *file, uint32_t index, size_t number) {
    return read_u16(pool_body(&file->pool, index) + 2 * number);
}

static bool is_member(ConstantTag tag) {
    return tag >= CONSTANT_FIELD && tag <= CONSTANT_INTERFACE_METHOD;
}

// A name that is not made of Java identifiers is quoted.
static void print_name(Text *out, const ClassFile *file, uint32_t index) {
    Bytes name = pool_spelling(&file->pool, index);
    bool is_plain = name.length > 0;
    for (uint32_t i = 0; i < name.length; i++) {
        uint8_t c = name.start[i];
        bool starts_word = i == 0 || name.start[i - 1] == '/';
        is_plain &=
            c >= 0x80 || isalpha(c) || c == '_' || c == '$' || (!starts_word && (isdigit(c) || c == '/'));
    }
    if (!is_plain) text_add(out, "\"");
    print_constant(out, file, index);
    if (!is_plain) text_add(out, "\"");
}

static void print_number(Text *out, ConstantTag tag, uint64_t bits) {
    union {
        uint64_t bits;
        float as_float;
        double as_double;
    } number = {bits};
    if (tag == CONSTANT_INTEGER) return text_add(out, "%d", (int32_t)bits);
    if (tag == CONSTANT_LONG) return text_add(out, "%lldl", (long long)bits);
    tag == CONSTANT_FLOAT ? notation_float(out, number.as_float) : notation_double(out, number.as_double);
    text_add(out, tag == CONSTANT_FLOAT ? "f" : "d");
}

void print_constant(Text *out, const ClassFile *file, uint32_t index) {
    ConstantTag tag = pool_tag(&file->pool, index);
    switch (tag) {
    case CONSTANT_UTF8: {
        Bytes text = pool_spelling(&file->pool, index);
        return notation_text(out, QUOTE_JAVA, (const char *)text.start, text.length);
    }
    case CONSTANT_INTEGER ... CONSTANT_DOUBLE: return print_number(out, tag, pool_number(&file->pool, index));
    case CONSTANT_CLASS: return print_name(out, file, part(file, index, 0));
    case CONSTANT_STRING:
    case CONSTANT_METHOD_TYPE: return print_constant(out, file, part(file, index, 0));
    case CONSTANT_FIELD ... CONSTANT_INTERFACE_METHOD:
        print_constant(out, file, part(file, index, 0));
        text_add(out, ".");
        return print_constant(out, file, part(file, index, 1));
    case CONSTANT_NAME_AND_TYPE:
        print_name(out, file, part(file, index, 0));
        text_add(out, ":");
        return print_constant(out, file, part(file, index, 1));
    case CONSTANT_METHOD_HANDLE:
        text_add(out, "REF_%s ", handle_kinds[*pool_body(&file->pool, index)]);
        return print_constant(out, file, read_u16(pool_body(&file->pool, index) + 1));
    case CONSTANT_DYNAMIC:
    case CONSTANT_INVOKE_DYNAMIC:
        text_add(out, "#%u:", part(file, index, 0));
        return print_constant(out, file, part(file, index, 1));
    default: return text_add(out, "#%u", index);
    }
}

void print_tagged_constant(const Printer *p, uint32_t index) {
    ConstantTag tag = pool_tag(&p->file->pool, index);
    text_add(p->out, "%s ", tag_names[tag].in_comment);
    bool is_own = is_member(tag) && part(p->file, index, 0) == p->file->this_index;
    print_constant(p->out, p->file, is_own ? part(p->file, index, 1) : index);
}

static void print_simple_class_name(Text *out, const ClassFile *file, uint32_t index) {
    const char *name = pool_name(&file->pool, index)->text;
    SCOPED_TEXT(dotted);
    *name == '[' ? descriptor_print_type(&dotted, name) : descriptor_print_name(&dotted, name);
    const char *dot = strrchr(text_string(&dotted), '.');
    const char *simple = dot != NULL ? dot + 1 : text_string(&dotted);
    notation_text(out, QUOTE_JAVA, simple, strlen(simple));
}

void print_constant_briefly(Text *out, const ClassFile *file, uint32_t index) {
    enum { LONGEST_STRING = 24 };
    ConstantTag tag = pool_tag(&file->pool, index);
    if (tag == CONSTANT_CLASS) return print_simple_class_name(out, file, index);
    if (tag == CONSTANT_STRING) {
        Bytes text = pool_spelling(&file->pool, part(file, index, 0));
        text_add(out, "\"");
        notation_text(out, QUOTE_JAVA, (const char *)text.start, MIN(text.length, LONGEST_STRING));
        return text_add(out, text.length > LONGEST_STRING ? "\"..." : "\"");
    }
    if (is_member(tag)) {
        print_simple_class_name(out, file, part(file, index, 0));
        text_add(out, ".");
    }
    bool has_name = is_member(tag) || tag == CONSTANT_DYNAMIC || tag == CONSTANT_INVOKE_DYNAMIC;
    print_constant(out, file, has_name ? part(file, part(file, index, 1), 0) : index);
}

// Returns false for an entry that refers to no other.
static bool print_references(Text *out, const ClassFile *file, uint32_t index) {
    ConstantTag tag = pool_tag(&file->pool, index);
    const uint8_t *body = pool_body(&file->pool, index);
    if (tag <= CONSTANT_DOUBLE) return false;
    if (tag == CONSTANT_METHOD_HANDLE) {
        text_add(out, "%u:#%u", *body, read_u16(body + 1));
    } else if (tag <= CONSTANT_STRING || tag == CONSTANT_METHOD_TYPE || tag >= CONSTANT_MODULE) {
        text_add(out, "#%u", read_u16(body));
    } else {
        text_add(out, "#%u%c#%u", read_u16(body), is_member(tag) ? '.' : ':', read_u16(body + 2));
    }
    return true;
}

void print_pool(const Printer *p) {
    const ConstantPool *pool = &p->file->pool;
    print_line(p, "Constant pool:");
    Printer entry = indented(p);
    int width = snprintf(NULL, 0, "%u", pool->count);
    for (uint32_t index = 1; index < pool->count; index++) {
        ConstantTag tag = pool_tag(pool, index);
        if (tag == CONSTANT_NONE) continue;
        print_line(&entry, "%*s#%u = %-18s ", width - snprintf(NULL, 0, "%u", index), "", index,
                   tag_names[tag].in_pool);
        if (print_references(p->out, p->file, index)) print_comment(&entry);
        if (tag == CONSTANT_METHOD_TYPE) text_add(p->out, " ");
        print_constant(p->out, p->file, index);
    }
}

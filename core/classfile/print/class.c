// The outline of a printed class file.

#include "core/classfile/print/printer.h"

enum { COMMENT_COLUMN = 40 };

void print_line(const Printer *p, const char *format, ...) {
    text_add(p->out, "\n%*s", p->indent, "");
    va_list arguments;
    va_start(arguments, format);
    text_add_list(p->out, format, arguments);
    va_end(arguments);
}

void print_comment(const Printer *p) {
    notation_tab(p->out, (size_t)p->indent + COMMENT_COLUMN);
    text_add(p->out, "// ");
}

static void print_class_index(const Printer *p, const char *title, uint16_t index) {
    print_line(p, "%s: #%u", title, index);
    if (index == 0) return;
    print_comment(p);
    print_constant(p->out, p->file, index);
}

// The parser keeps the superclass only by name. Its index stands before the list of interfaces, and that
// before the count of fields, which is where the first member or the class's attributes are reckoned from.
static uint16_t super_index(const ClassFile *file) {
    enum { COUNT = 2, MEMBER_HEADER = 6 };
    const uint8_t *field_count =
        file->field_count > 0    ? file->fields->attributes.table - MEMBER_HEADER - COUNT
        : file->method_count > 0 ? file->methods->attributes.table - MEMBER_HEADER - COUNT - COUNT
                                 : file->attributes.table - COUNT - COUNT;
    return read_u16(field_count - sizeof(uint16_t) * (file->interface_count + 2U));
}

static void print_header(const Printer *p) {
    const ClassFile *file = p->file;
    Printer detail = indented(p);
    Bytes source = attribute_find(file, file->attributes, ATTRIBUTE_SourceFile);
    if (source.start != NULL) {
        print_line(&detail, "Compiled from \"");
        print_constant(p->out, file, read_u16(source.start));
        text_add(p->out, "\"");
    }
    print_class_declaration(p);
    print_line(&detail, "minor version: %u", file->minor_version);
    print_line(&detail, "major version: %u", file->major_version);
    print_flags(&detail, DECLARED_CLASS, file->access);
    print_class_index(&detail, "this_class", file->this_index);
    print_class_index(&detail, "super_class", super_index(file));
    print_line(&detail, "interfaces: %u, fields: %u, methods: %u, attributes: %u", file->interface_count,
               file->field_count, file->method_count, read_u16(file->attributes.table));
}

static void print_member(const Printer *p, Declared what, const MemberInfo *member) {
    Printer declaration = indented(p);
    Printer detail = indented(&declaration);
    detail.method = what == DECLARED_METHOD ? member : NULL;
    print_member_declaration(&declaration, what, member);
    print_flags(&detail, what, member->access);
    print_attributes(&detail, member->attributes);
}

void print_class_file(Text *out, const ClassFile *file) {
    Printer p = {.out = out, .file = file};
    print_header(&p);
    print_pool(&p);
    print_line(&p, "{");
    for (uint32_t i = 0; i < file->field_count; i++) {
        print_member(&p, DECLARED_FIELD, &file->fields[i]);
        text_add(out, "\n");
    }
    for (uint32_t i = 0; i < file->method_count; i++) {
        if (i > 0) text_add(out, "\n");
        print_member(&p, DECLARED_METHOD, &file->methods[i]);
    }
    print_line(&p, "}");
    print_attributes(&p, file->attributes);
    text_add(out, "\n");
}

// What the parts of the class-file printer share. Any pool index may be wrong, and prints as "#N".
#pragma once

#include "core/base/notation.h"
#include "core/classfile/attribute.h"
#include "core/classfile/print.h"
#include "core/classfile/reader.h"

typedef struct Printer {
    Text *out;
    const ClassFile *file;
    const MemberInfo *method; // The one whose attributes are being printed.
    int indent;
} Printer;

// Starts a line.
void print_line(const Printer *p, const char *format, ...) PRINTF_LIKE(2);
// Starts a comment, in its column.
void print_comment(const Printer *p);

ALWAYS_INLINE Printer indented(const Printer *p) {
    return (Printer){p->out, p->file, p->method, p->indent + 2};
}

// constants.c
void print_pool(const Printer *p);
// As an instruction's comment has it: "Method java/lang/Object.wait:()V".
void print_tagged_constant(const Printer *p, uint32_t index);
void print_constant_briefly(Text *out, const ClassFile *file, uint32_t index);

// declarations.c
typedef enum Declared { DECLARED_CLASS, DECLARED_FIELD, DECLARED_METHOD } Declared;
void print_flags(const Printer *p, Declared what, uint16_t access);
void print_modifiers(const Printer *p, Declared what, uint16_t access);
void print_class_declaration(const Printer *p);
void print_member_declaration(const Printer *p, Declared what, const MemberInfo *member);
// With dots: the name of one class, and those in a list that starts with its length.
void print_class_name(const Printer *p, uint32_t index);
void print_class_names(const Printer *p, Reader *list);

// instructions.c
void print_instructions(const Printer *p, const CodeInfo *code);
// stack_maps.c
void print_stack_maps(const Printer *p, Reader *body);
// attributes.c
void print_attributes(const Printer *p, Attributes attributes);

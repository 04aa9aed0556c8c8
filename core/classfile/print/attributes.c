// Attributes. One that is in the wrong place has had no format check, so every body is read with care.

#include "core/classfile/print/printer.h"

#define each_entry(body) for (uint32_t left = reader_u16(body); left > 0 && !(body)->overrun; left--)

static void constant(const Printer *p, uint32_t index) {
    print_constant(p->out, p->file, index);
}

static void print_handlers(const Printer *p, const CodeInfo *code) {
    if (code->handler_count == 0) return;
    print_line(p, "Exception table:");
    print_line(p, "   from    to  target type");
    for (uint32_t i = 0; i < code->handler_count; i++) {
        HandlerInfo handler = classfile_handler(code, i);
        print_line(p, "   %5u %5u %5u   %s", handler.start, handler.end, handler.target,
                   handler.class_index == 0 ? "any" : "Class ");
        if (handler.class_index != 0) constant(p, handler.class_index);
    }
}

static void print_code(const Printer *p) {
    CodeInfo code = classfile_code(p->method);
    print_line(p, "stack=%u, locals=%u, args_size=%u", code.max_stack, code.max_locals,
               descriptor_parameter_count(p->method->descriptor) + ((p->method->access & ACC_STATIC) == 0));
    print_instructions(p, &code);
    print_handlers(p, &code);
    print_attributes(p, code.attributes);
}

static void print_lines(const Printer *p, Reader *body) {
    each_entry(body) {
        uint16_t start = reader_u16(body);
        print_line(p, "line %u: %u", reader_u16(body), start);
    }
}

static void print_variables(const Printer *p, Reader *body) {
    print_line(p, "Start  Length  Slot  Name   Signature");
    each_entry(body) {
        uint16_t start = reader_u16(body);
        uint16_t length = reader_u16(body);
        SCOPED_TEXT(name);
        print_constant(&name, p->file, reader_u16(body));
        uint16_t type = reader_u16(body);
        print_line(p, "%5u %7u %5u %5s   ", start, length, reader_u16(body), text_string(&name));
        constant(p, type);
    }
}

static void print_inner_classes(const Printer *p, Reader *body) {
    each_entry(body) {
        uint16_t inner = reader_u16(body);
        uint16_t outer = reader_u16(body);
        uint16_t name = reader_u16(body);
        print_line(p, "%s", "");
        print_modifiers(p, DECLARED_CLASS, reader_u16(body));
        if (name != 0) text_add(p->out, "#%u= ", name);
        text_add(p->out, outer != 0 ? "#%u of #%u;" : "#%u;", inner, outer);
        print_comment(p);
        if (name != 0) {
            constant(p, name);
            text_add(p->out, "=");
        }
        print_tagged_constant(p, inner);
        if (outer == 0) continue;
        text_add(p->out, " of ");
        print_tagged_constant(p, outer);
    }
}

static void print_enclosing_method(const Printer *p, Reader *body) {
    uint16_t class = reader_u16(body);
    uint16_t method = reader_u16(body);
    text_add(p->out, " #%u.#%u", class, method);
    print_comment(p);
    print_class_name(p, class);
    if (pool_tag(&p->file->pool, method) != CONSTANT_NAME_AND_TYPE) return;
    text_add(p->out, ".");
    constant(p, read_u16(pool_body(&p->file->pool, method)));
}

static void print_numbered(const Printer *p, uint16_t index) {
    text_add(p->out, "#%u ", index);
    constant(p, index);
}

static void print_bootstraps(const Printer *p, Reader *body) {
    for (uint32_t i = 0, count = reader_u16(body); i < count && !body->overrun; i++) {
        print_line(p, "%u: ", i);
        print_numbered(p, reader_u16(body));
        print_line(p, "  Method arguments:");
        each_entry(body) {
            print_line(p, "    ");
            print_numbered(p, reader_u16(body));
        }
    }
}

static void print_parameters(const Printer *p, Reader *body) {
    enum { MANDATED = 0x8000 };
    print_line(p, "%-31sFlags", "Name");
    for (uint32_t left = reader_u8(body); left > 0 && !body->overrun; left--) {
        uint16_t name = reader_u16(body);
        uint16_t access = reader_u16(body);
        print_line(p, "%s", name == 0 ? "<no name>" : "");
        if (name != 0) constant(p, name);
        if (access == 0) continue;
        notation_tab(p->out, (size_t)p->indent + 31);
        text_add(p->out, "%s%s%s", (access & ACC_FINAL) != 0 ? "final " : "",
                 (access & MANDATED) != 0 ? "mandated " : "",
                 (access & ACC_SYNTHETIC) != 0 ? "synthetic" : "");
    }
}

static void print_record(const Printer *p, Reader *body) {
    const ConstantPool *pool = &p->file->pool;
    Printer detail = indented(p);
    each_entry(body) {
        MemberInfo component = {.name = pool_utf8(pool, reader_u16(body))};
        component.descriptor = pool_utf8(pool, reader_u16(body));
        component.attributes.table = body->at;
        print_member_declaration(p, DECLARED_FIELD, &component);
        print_attributes(&detail, component.attributes);
        text_add(p->out, "\n");
        body->at = classfile_skip_attributes(component.attributes);
    }
}

// Returns false for one that it does not decode.
static bool print_body(const Printer *p, AttributeKind kind, Reader *body) {
    Printer inner = indented(p);
    switch (kind) {
    case ATTRIBUTE_Code:
        if (p->method == NULL || p->method->code != body->at) return false;
        print_code(&inner);
        break;
    case ATTRIBUTE_Record:
        if (attribute_find(p->file, p->file->attributes, kind).start != body->at) return false;
        print_record(&inner, body);
        break;
    case ATTRIBUTE_LineNumberTable: print_lines(&inner, body); break;
    case ATTRIBUTE_LocalVariableTable:
    case ATTRIBUTE_LocalVariableTypeTable: print_variables(&inner, body); break;
    case ATTRIBUTE_StackMapTable: print_stack_maps(p, body); break;
    case ATTRIBUTE_InnerClasses: print_inner_classes(&inner, body); break;
    case ATTRIBUTE_EnclosingMethod: print_enclosing_method(p, body); break;
    case ATTRIBUTE_BootstrapMethods: print_bootstraps(&inner, body); break;
    case ATTRIBUTE_MethodParameters: print_parameters(&inner, body); break;
    case ATTRIBUTE_Synthetic:
    case ATTRIBUTE_Deprecated: text_add(p->out, " true"); break;
    case ATTRIBUTE_Signature: {
        uint16_t index = reader_u16(body);
        text_add(p->out, " #%u", index);
        print_comment(p);
        constant(p, index);
        break;
    }
    case ATTRIBUTE_SourceFile:
        text_add(p->out, " \"");
        constant(p, reader_u16(body));
        text_add(p->out, "\"");
        break;
    case ATTRIBUTE_ConstantValue:
    case ATTRIBUTE_NestHost:
        text_add(p->out, " ");
        print_tagged_constant(p, reader_u16(body));
        break;
    case ATTRIBUTE_Exceptions:
        print_line(&inner, "throws ");
        print_class_names(p, body);
        break;
    case ATTRIBUTE_NestMembers:
    case ATTRIBUTE_PermittedSubclasses:
        each_entry(body) {
            print_line(&inner, "%s", "");
            constant(p, reader_u16(body));
        }
        break;
    default: return false;
    }
    return true;
}

static void print_bytes(const Printer *p, Bytes body) {
    text_add(p->out, " length = 0x%X", body.length);
    for (uint32_t i = 0; i < body.length; i++) {
        if (i % 16 == 0) print_line(p, "  ");
        text_add(p->out, " %02X", body.start[i]);
    }
}

void print_attributes(const Printer *p, Attributes attributes) {
    AttributeCursor cursor = attribute_cursor(attributes);
    for (Attribute attribute; attribute_next(&cursor, &attribute);) {
        print_line(p, "%s", "");
        constant(p, attribute.name_index);
        text_add(p->out, ":");
        Reader body = reader_of(attribute.body);
        if (!print_body(p, attribute_kind(p->file, attribute.name_index), &body))
            print_bytes(p, attribute.body);
        if (body.overrun) print_line(p, "  (the attribute ends too soon)");
    }
}

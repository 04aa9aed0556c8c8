// Checks tables of attributes, and the body of each attribute that the VM reads (JVMS 4.7). Annotations
// are left to reflection, and stack maps to the verifier.
#include "core/classfile/attribute.h"
#include "core/classfile/descriptor.h"
#include "core/classfile/format.h"
#include "core/classfile/spelling.h"

// The places in which an attribute has its meaning. Anywhere else it is ignored.
static uint32_t places_of(AttributeKind kind) {
    const uint32_t declarations = IN_CLASS | IN_FIELD | IN_STATIC_FIELD | IN_METHOD;
    switch (kind) {
    case ATTRIBUTE_LineNumberTable:
    case ATTRIBUTE_LocalVariableTable:
    case ATTRIBUTE_LocalVariableTypeTable:
    case ATTRIBUTE_StackMapTable: return IN_CODE;
    case ATTRIBUTE_ConstantValue: return IN_STATIC_FIELD;
    case ATTRIBUTE_Code:
    case ATTRIBUTE_Exceptions:
    case ATTRIBUTE_MethodParameters:
    case ATTRIBUTE_AnnotationDefault:
    case ATTRIBUTE_RuntimeVisibleParameterAnnotations:
    case ATTRIBUTE_RuntimeInvisibleParameterAnnotations: return IN_METHOD;
    case ATTRIBUTE_Synthetic:
    case ATTRIBUTE_Deprecated: return declarations;
    case ATTRIBUTE_Signature:
    case ATTRIBUTE_RuntimeVisibleAnnotations:
    case ATTRIBUTE_RuntimeInvisibleAnnotations:
    case ATTRIBUTE_RuntimeVisibleTypeAnnotations:
    case ATTRIBUTE_RuntimeInvisibleTypeAnnotations: return declarations | IN_RECORD_COMPONENT;
    case ATTRIBUTE_UNKNOWN: return 0;
    default: return IN_CLASS;
    }
}

static bool may_repeat(AttributeKind kind) {
    return kind == ATTRIBUTE_LineNumberTable || kind == ATTRIBUTE_LocalVariableTable ||
           kind == ATTRIBUTE_LocalVariableTypeTable || kind == ATTRIBUTE_Exceptions ||
           kind == ATTRIBUTE_Synthetic || kind == ATTRIBUTE_Deprecated;
}

// One attribute under examination.
typedef struct Subject {
    Format *format;
    AttributeKind kind;
    Reader body;
} Subject;

static bool expect(Subject *subject, uint16_t index, ConstantTag tag) {
    return parser_expect(subject->format->parser, index, tag, attribute_name(subject->kind));
}

static bool expect_or_zero(Subject *subject, uint16_t index, ConstantTag tag) {
    return index == 0 || expect(subject, index, tag);
}

static bool read_index(Subject *subject, ConstantTag tag) {
    return expect(subject, reader_u16(&subject->body), tag);
}

static bool check_class_list(Subject *subject) {
    for (uint32_t count = reader_u16(&subject->body); count > 0; count--) {
        if (!read_index(subject, CONSTANT_CLASS)) return false;
    }
    return true;
}

// JVMS 4.7.2.
static bool check_constant_value(Subject *subject, const MemberInfo *field) {
    switch (descriptor_type(field->descriptor->text)) {
    case TYPE_LONG: return read_index(subject, CONSTANT_LONG);
    case TYPE_FLOAT: return read_index(subject, CONSTANT_FLOAT);
    case TYPE_DOUBLE: return read_index(subject, CONSTANT_DOUBLE);
    case TYPE_REFERENCE:
        if (field->descriptor == SYMBOL("Ljava/lang/String;")) return read_index(subject, CONSTANT_STRING);
        return parser_fail(subject->format->parser, "Bad string initial value");
    default: return read_index(subject, CONSTANT_INTEGER);
    }
}

// JVMS 4.7.6.
static bool check_inner_class(Subject *subject) {
    Format *format = subject->format;
    uint16_t inner = reader_u16(&subject->body);
    uint16_t outer = reader_u16(&subject->body);
    uint16_t name = reader_u16(&subject->body);
    uint16_t access = reader_u16(&subject->body);
    if (!expect(subject, inner, CONSTANT_CLASS) || !expect_or_zero(subject, outer, CONSTANT_CLASS) ||
        !expect_or_zero(subject, name, CONSTANT_UTF8) || !format_check_class_access(format, access)) {
        return false;
    }
    if (inner == outer) return parser_fail(format->parser, "Class is both outer and inner class");
    if (outer != 0 && pool_spelling(format->pool, read_u16(pool_body(format->pool, outer))).start[0] == '[') {
        return parser_fail(format->parser, "Outer class is an array class in InnerClasses attribute");
    }
    return format->file->major_version < JAVA_5 ||
           pair_set_add(&format->seen, (uint64_t)inner << 16 | outer, (uint64_t)name << 16 | access) ||
           parser_fail(format->parser, "Duplicate entry in InnerClasses attribute");
}

static bool check_inner_classes(Subject *subject) {
    uint32_t count = reader_u16(&subject->body);
    pair_set_reset(&subject->format->seen, count);
    for (; count > 0; count--) {
        if (!check_inner_class(subject)) return false;
    }
    return true;
}

// JVMS table 4.4-C.
static bool is_loadable(ConstantTag tag) {
    return (tag >= CONSTANT_INTEGER && tag <= CONSTANT_STRING) ||
           (tag >= CONSTANT_METHOD_HANDLE && tag <= CONSTANT_DYNAMIC);
}

// JVMS 4.7.23.
static bool check_bootstrap_methods(Subject *subject) {
    for (uint32_t count = reader_u16(&subject->body); count > 0; count--) {
        if (!read_index(subject, CONSTANT_METHOD_HANDLE)) return false;
        for (uint32_t arguments = reader_u16(&subject->body); arguments > 0; arguments--) {
            uint16_t index = reader_u16(&subject->body);
            if (is_loadable(pool_tag(subject->format->pool, index))) continue;
            return parser_fail(subject->format->parser, "Bootstrap argument %u has bad constant type", index);
        }
    }
    return true;
}

// JVMS 4.7.24.
// A bad name is an error only for whoever reflects on the parameters.
static bool check_method_parameters(Subject *subject) {
    reader_skip(&subject->body, 4 * (size_t)reader_u8(&subject->body));
    return true;
}

// JVMS 4.7.30.
static bool check_record(Format *format, Reader *body) {
    for (uint32_t count = reader_u16(body); count > 0; count--) {
        Attributes attributes;
        if (!format_check_text(format, reader_u16(body), FORM_FIELD_NAME) ||
            !format_check_text(format, reader_u16(body), FORM_FIELD_DESCRIPTOR) ||
            !parser_read_attributes(format->parser, body, &attributes) ||
            !format_check_attributes(format, attributes, IN_RECORD_COMPONENT, NULL)) {
            return false;
        }
    }
    return true;
}

// Reads as much of the body as its own counts say it has.
static bool check_body(Subject *subject, const MemberInfo *member) {
    Format *format = subject->format;
    Reader *body = &subject->body;
    switch (subject->kind) {
    case ATTRIBUTE_Code: return format_check_code(format, body, member);
    case ATTRIBUTE_LineNumberTable: return format_check_lines(format, body, member);
    case ATTRIBUTE_LocalVariableTable: return format_check_variables(format, body, member, true);
    case ATTRIBUTE_LocalVariableTypeTable: return format_check_variables(format, body, member, false);
    case ATTRIBUTE_ConstantValue: return check_constant_value(subject, member);
    case ATTRIBUTE_InnerClasses: return check_inner_classes(subject);
    case ATTRIBUTE_BootstrapMethods: return check_bootstrap_methods(subject);
    case ATTRIBUTE_MethodParameters: return check_method_parameters(subject);
    case ATTRIBUTE_Record: return check_record(format, body);
    case ATTRIBUTE_Signature:
    case ATTRIBUTE_SourceFile: return read_index(subject, CONSTANT_UTF8);
    case ATTRIBUTE_NestHost: return read_index(subject, CONSTANT_CLASS);
    case ATTRIBUTE_Exceptions:
    case ATTRIBUTE_NestMembers:
    case ATTRIBUTE_PermittedSubclasses: return check_class_list(subject);
    case ATTRIBUTE_EnclosingMethod:
        return read_index(subject, CONSTANT_CLASS) &&
               expect_or_zero(subject, reader_u16(body), CONSTANT_NAME_AND_TYPE);
    case ATTRIBUTE_Synthetic:
    case ATTRIBUTE_Deprecated: return true;
    default: body->at = body->end; return true;
    }
}

// `present` has a bit for each kind of attribute in one table.
static bool check_compatible(Format *format, uint32_t present) {
    if ((present >> ATTRIBUTE_NestHost & 1) && (present >> ATTRIBUTE_NestMembers & 1)) {
        return parser_fail(format->parser, "Conflicting NestHost and NestMembers attributes");
    }
    if ((present >> ATTRIBUTE_PermittedSubclasses & 1) && (format->file->access & ACC_FINAL)) {
        return parser_fail(format->parser, "PermittedSubclasses attribute in final class");
    }
    return true;
}

bool format_check_attributes(Format *format, Attributes attributes, Place place, const MemberInfo *member) {
    _Static_assert(ATTRIBUTE_UNKNOWN <= 32, "each kind needs a bit");
    uint32_t present = 0;
    AttributeCursor cursor = attribute_cursor(attributes);
    for (Attribute attribute; attribute_next(&cursor, &attribute);) {
        AttributeKind kind = attribute_kind(format->file, attribute.name_index);
        if (!(places_of(kind) & place)) continue;
        if ((present >> kind & 1) && !may_repeat(kind)) {
            return parser_fail(format->parser, "Multiple '%s' attributes", attribute_name(kind));
        }
        present |= 1U << kind;
        Subject subject = {format, kind, reader_of(attribute.body)};
        if (!check_body(&subject, member)) return false;
        if (!reader_finished(&subject.body)) {
            return parser_fail(format->parser, "Wrong %s attribute length %u", attribute_name(kind),
                               attribute.body.length);
        }
    }
    return check_compatible(format, present);
}

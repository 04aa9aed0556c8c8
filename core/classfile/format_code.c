// Checks a Code attribute and the tables inside it (JVMS 4.7.3 and 4.7.12 to 4.7.14). The instructions
// themselves are the verifier's business.
#include "core/classfile/attribute.h"
#include "core/classfile/format.h"
#include "core/classfile/spelling.h"

static bool check_handlers(Format *format, const CodeInfo *code) {
    for (uint32_t i = 0; i < code->handler_count; i++) {
        HandlerInfo handler = classfile_handler(code, i);
        if (handler.start >= handler.end || handler.end > code->length) {
            return parser_fail(format->parser, "Illegal exception table range");
        }
        if (handler.target >= code->length)
            return parser_fail(format->parser, "Illegal exception table handler");
        if (handler.class_index != 0 &&
            !parser_expect(format->parser, handler.class_index, CONSTANT_CLASS, "catch type")) {
            return false;
        }
    }
    return true;
}

static size_t count_variables(const ClassFile *file, const CodeInfo *code) {
    size_t count = 0;
    AttributeCursor cursor = attribute_cursor(code->attributes);
    for (Bytes table; attribute_next_of(file, &cursor, ATTRIBUTE_LocalVariableTable, &table);) {
        count += read_u16(table.start);
    }
    return count;
}

// A variable is identified by its range, its name and its local. Each in a LocalVariableTable must be new,
// and each in a LocalVariableTypeTable must be one of those.
static bool match_variables(Format *format, const CodeInfo *code, AttributeKind kind) {
    bool declares = kind == ATTRIBUTE_LocalVariableTable;
    AttributeCursor cursor = attribute_cursor(code->attributes);
    for (Bytes table; attribute_next_of(format->file, &cursor, kind, &table);) {
        for (const uint8_t *at = table.start + 2; at < table.start + table.length;
             at += VARIABLE_ENTRY_BYTES) {
            uint16_t name = read_u16(at + 4);
            bool is_new = pair_set_add(&format->seen, name, (uint64_t)read_u32(at) << 16 | read_u16(at + 8));
            if (is_new == declares) continue;
            return parser_fail(format->parser, "%s %s attribute entry '%s'",
                               declares ? "Duplicated" : "Unmatched", attribute_name(kind),
                               pool_utf8(format->pool, name)->text);
        }
    }
    return true;
}

static bool check_variable_identities(Format *format, const CodeInfo *code) {
    size_t count = count_variables(format->file, code);
    if (count == 0 || format->file->major_version < JAVA_5) return true;
    pair_set_reset(&format->seen, count + 1);
    return match_variables(format, code, ATTRIBUTE_LocalVariableTable) &&
           match_variables(format, code, ATTRIBUTE_LocalVariableTypeTable);
}

bool format_check_code(Format *format, Reader *body, const MemberInfo *method) {
    reader_skip(body, 4);
    uint32_t length = reader_u32(body);
    if (length == 0 || length > UINT16_MAX) {
        return parser_fail(format->parser, "Invalid method Code length %u", length);
    }
    reader_skip(body, length);
    reader_skip(body, (size_t)8 * reader_u16(body));
    Attributes attributes;
    if (!parser_read_attributes(format->parser, body, &attributes)) return false;

    CodeInfo code = classfile_code(method);
    return check_handlers(format, &code) && format_check_attributes(format, attributes, IN_CODE, method) &&
           check_variable_identities(format, &code);
}

bool format_check_lines(Format *format, Reader *body, const MemberInfo *method) {
    uint32_t length = classfile_code(method).length;
    for (uint32_t count = reader_u16(body); count > 0 && !body->overrun; count--) {
        if (reader_u16(body) >= length) return parser_fail(format->parser, "Invalid pc in LineNumberTable");
        reader_skip(body, 2);
    }
    return true;
}

bool format_check_variables(Format *format, Reader *body, const MemberInfo *method, bool has_descriptors) {
    Parser *parser = format->parser;
    CodeInfo code = classfile_code(method);
    const char *table = has_descriptors ? "LocalVariableTable" : "LocalVariableTypeTable";
    for (uint32_t count = reader_u16(body); count > 0; count--) {
        uint32_t start = reader_u16(body);
        uint32_t end = start + reader_u16(body);
        uint16_t name = reader_u16(body);
        uint16_t type = reader_u16(body);
        uint32_t local = reader_u16(body);
        if (start >= code.length || end > code.length) return parser_fail(parser, "Invalid pc in %s", table);
        if (!format_check_text(format, name, FORM_FIELD_NAME)) return false;
        if (!parser_expect(parser, type, CONSTANT_UTF8, table)) return false;
        if (has_descriptors && !format_check_text(format, type, FORM_FIELD_DESCRIPTOR)) return false;

        Bytes spelling = pool_spelling(format->pool, type);
        bool wide = has_descriptors && (spelling_is(spelling, "J") || spelling_is(spelling, "D"));
        if (local + wide >= code.max_locals)
            return parser_fail(parser, "Invalid index %u in %s", local, table);
    }
    return true;
}

// Checks the declarations of a class, its fields and its methods (JVMS 4.1, 4.5 and 4.6).
#include "core/classfile/format.h"

#include "core/classfile/attribute.h"

enum { MOST_PARAMETER_WORDS = 255 };

static bool has_all(uint16_t access, uint16_t flags) {
    return (access & flags) == flags;
}

// Flags that were given their meaning in Java 5 are ignored in older files.
static uint16_t since_java_5(const Format *format, uint16_t flags) {
    return format->file->major_version >= JAVA_5 ? flags : 0;
}

static bool has_one_visibility(uint16_t access) {
    return __builtin_popcount(access & (ACC_PUBLIC | ACC_PROTECTED | ACC_PRIVATE)) <= 1;
}

bool format_check_class_access(Format *format, uint16_t access) {
    bool legal;
    if (access & ACC_INTERFACE) {
        legal = ((access & ACC_ABSTRACT) || format->file->major_version < JAVA_6) &&
                !(access & (ACC_FINAL | since_java_5(format, ACC_SUPER | ACC_ENUM)));
    } else {
        legal =
            !has_all(access, ACC_ABSTRACT | ACC_FINAL) && !(access & since_java_5(format, ACC_ANNOTATION));
    }
    return legal || parser_fail(format->parser, "Illegal class modifiers 0x%X", access);
}

static bool legal_field_access(const Format *format, uint16_t access) {
    if (!has_one_visibility(access) || has_all(access, ACC_FINAL | ACC_VOLATILE)) return false;
    if (!(format->file->access & ACC_INTERFACE)) return true;
    return has_all(access, ACC_PUBLIC | ACC_STATIC | ACC_FINAL) &&
           !(access & (ACC_TRANSIENT | since_java_5(format, ACC_ENUM)));
}

// The flags that contradict ACC_ABSTRACT.
static uint16_t concrete_flags(const Format *format) {
    uint16_t strict = format->file->major_version < JAVA_17 ? ACC_STRICT : 0;
    return ACC_FINAL | ACC_NATIVE | ACC_STATIC | since_java_5(format, ACC_SYNCHRONIZED | strict);
}

static bool legal_interface_method_access(const Format *format, uint16_t access) {
    if (format->file->major_version < JAVA_8) {
        return has_all(access, ACC_PUBLIC | ACC_ABSTRACT) &&
               !(access & (concrete_flags(format) | since_java_5(format, ACC_PRIVATE | ACC_PROTECTED)));
    }
    if ((access & ACC_ABSTRACT) && (access & (concrete_flags(format) | ACC_PRIVATE))) return false;
    return has_one_visibility(access) && (access & (ACC_PUBLIC | ACC_PRIVATE)) &&
           !(access & (ACC_FINAL | ACC_NATIVE | ACC_SYNCHRONIZED));
}

static bool legal_method_access(const Format *format, const MemberInfo *method) {
    uint16_t access = method->access;
    bool is_constructor = method->name == SYMBOL("<init>");
    if (method->name == SYMBOL("<clinit>")) return true;
    if (format->file->access & ACC_INTERFACE) {
        return !is_constructor && legal_interface_method_access(format, access);
    }
    if (!has_one_visibility(access)) return false;
    if (is_constructor) {
        return !(access & (ACC_STATIC | ACC_FINAL | ACC_SYNCHRONIZED | ACC_NATIVE | ACC_ABSTRACT |
                           since_java_5(format, ACC_BRIDGE)));
    }
    return !(access & ACC_ABSTRACT) || !(access & (concrete_flags(format) | ACC_PRIVATE));
}

static bool check_field(Format *format, const MemberInfo *field) {
    if (!legal_field_access(format, field->access)) {
        return parser_fail(format->parser, "Illegal field modifiers 0x%X", field->access);
    }
    Place place = field->access & ACC_STATIC ? IN_STATIC_FIELD : IN_FIELD;
    return format_check_text(format, member_name_index(field), FORM_FIELD_NAME) &&
           format_check_text(format, member_descriptor_index(field), FORM_FIELD_DESCRIPTOR) &&
           format_check_attributes(format, field->attributes, place, field);
}

static bool check_method(Format *format, const MemberInfo *method) {
    Parser *parser = format->parser;
    if (!format_check_signature(format, member_name_index(method), member_descriptor_index(method)))
        return false;
    if (!legal_method_access(format, method)) {
        return parser_fail(parser, "Method %s has illegal modifiers 0x%X", method->name->text,
                           method->access);
    }
    uint32_t words =
        format->proved[member_descriptor_index(method)].parameter_words + !(method->access & ACC_STATIC);
    if (words > MOST_PARAMETER_WORDS) return parser_fail(parser, "Too many arguments in method signature");
    if (!format_check_attributes(format, method->attributes, IN_METHOD, method)) return false;

    if (method->access & (ACC_NATIVE | ACC_ABSTRACT)) {
        return method->code == NULL || parser_fail(parser, "Code attribute in native or abstract methods");
    }
    if (method->code == NULL) {
        return parser_fail(parser, "Absent Code attribute in method that is not native or abstract");
    }
    return words <= classfile_code(method).max_locals ||
           parser_fail(parser, "Arguments can't fit into locals");
}

static bool check_members(Format *format, const char *kind, bool (*check)(Format *, const MemberInfo *),
                          const MemberInfo *members, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (!check(format, &members[i])) return false;
    }
    pair_set_reset(&format->seen, count);
    for (const MemberInfo *member = members; member < members + count; member++) {
        if (pair_set_add(&format->seen, (uintptr_t)member->name, (uintptr_t)member->descriptor)) continue;
        return parser_fail(format->parser, "Duplicate %s name \"%s\" with signature \"%s\"", kind,
                           member->name->text, member->descriptor->text);
    }
    return true;
}

static bool check_supertypes(Format *format) {
    const ClassFile *file = format->file;
    Parser *parser = format->parser;
    if (file->name->text[0] == '[') return parser_fail(parser, "Bad class name");
    if (file->super_name != NULL && file->super_name->text[0] == '[') {
        return parser_fail(parser, "Bad superclass name");
    }
    if ((file->access & ACC_INTERFACE) && file->super_name != SYMBOL("java/lang/Object")) {
        return parser_fail(parser, "Interfaces must have java.lang.Object as superclass");
    }
    pair_set_reset(&format->seen, file->interface_count);
    for (uint32_t i = 0; i < file->interface_count; i++) {
        const Symbol *name = file->interface_names[i];
        if (name->text[0] == '[') return parser_fail(parser, "Bad interface name");
        if (!pair_set_add(&format->seen, (uintptr_t)name, 0)) {
            return parser_fail(parser, "Duplicate interface name \"%s\"", name->text);
        }
    }
    return true;
}

bool format_check(Parser *parser) {
    const ClassFile *file = parser->file;
    Format format = {.parser = parser, .file = file, .pool = &file->pool};
    format.proved = memory_allocate(file->pool.count * sizeof(Proved));
    bool legal = format_check_pool(&format) && format_check_class_access(&format, file->access) &&
                 check_supertypes(&format) &&
                 check_members(&format, "field", check_field, file->fields, file->field_count) &&
                 check_members(&format, "method", check_method, file->methods, file->method_count) &&
                 format_check_attributes(&format, file->attributes, IN_CLASS, NULL);
    free(format.proved);
    vector_free(&format.seen);
    return legal;
}

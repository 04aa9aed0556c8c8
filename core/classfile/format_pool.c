// Checks the constant pool (JVMS 4.4): that each entry points to entries of the right kinds, and that
// their text suits the use made of it.
#include "core/classfile/format.h"
#include "core/classfile/spelling.h"
#include "core/classfile/version.h"

bool format_check_text(Format *format, uint32_t index, NameForm form) {
    static const char *const FORMS[] = {"class name", "field name", "method name", "field signature",
                                        "method signature"};
    if (!parser_expect(format->parser, index, CONSTANT_UTF8, FORMS[form])) return false;
    Proved *proved = &format->proved[index];
    if (proved->forms & 1U << form) return true;
    Bytes text = pool_spelling(format->pool, index);
    if (!names_legal(text, form, &proved->parameter_words)) {
        return parser_fail(format->parser, "Illegal %s \"%.*s\"", FORMS[form], SPELLING_ARGUMENTS(text));
    }
    proved->forms |= 1U << form;
    return true;
}

bool format_check_signature(Format *format, uint32_t name_index, uint32_t descriptor_index) {
    if (!format_check_text(format, name_index, FORM_METHOD_NAME) ||
        !format_check_text(format, descriptor_index, FORM_METHOD_DESCRIPTOR)) {
        return false;
    }
    // The initialisation methods return nothing, and that of a class also takes nothing (JVMS 2.9).
    Bytes name = pool_spelling(format->pool, name_index);
    Bytes descriptor = pool_spelling(format->pool, descriptor_index);
    if (name.start[0] != '<') return true;
    bool takes_nothing = format->file->major_version >= JAVA_7 && spelling_is(name, "<clinit>");
    if (takes_nothing ? spelling_is(descriptor, "()V") : descriptor.start[descriptor.length - 1] == 'V') {
        return true;
    }
    return parser_fail(format->parser, "Method \"%.*s\" has illegal signature \"%.*s\"",
                       SPELLING_ARGUMENTS(name), SPELLING_ARGUMENTS(descriptor));
}

static bool describes_method(const ConstantPool *pool, uint32_t descriptor_index) {
    Bytes descriptor = pool_spelling(pool, descriptor_index);
    return descriptor.length > 0 && descriptor.start[0] == '(';
}

static bool check_name_and_type(Format *format, uint16_t name, uint16_t descriptor) {
    if (!parser_expect(format->parser, descriptor, CONSTANT_UTF8, "signature")) return false;
    if (describes_method(format->pool, descriptor)) return format_check_signature(format, name, descriptor);
    return format_check_text(format, name, FORM_FIELD_NAME) &&
           format_check_text(format, descriptor, FORM_FIELD_DESCRIPTOR);
}

// The name in a Fieldref, Methodref or InterfaceMethodref that has been checked.
static Bytes member_name(const ConstantPool *pool, uint32_t index) {
    return pool_spelling(pool, read_u16(pool_body(pool, read_u16(pool_body(pool, index) + 2))));
}

static bool check_owner(Format *format, ConstantTag tag, uint16_t owner) {
    if (tag != CONSTANT_DYNAMIC && tag != CONSTANT_INVOKE_DYNAMIC) {
        return parser_expect(format->parser, owner, CONSTANT_CLASS, "the class of a member");
    }
    return owner < format->file->bootstrap_count ||
           parser_fail(format->parser, "Missing BootstrapMethods entry %u", owner);
}

static bool check_member(Format *format, uint32_t index) {
    const ConstantPool *pool = format->pool;
    ConstantTag tag = pool->tags[index];
    uint16_t name_and_type = read_u16(pool_body(pool, index) + 2);
    if (!check_owner(format, tag, read_u16(pool_body(pool, index))) ||
        !parser_expect(format->parser, name_and_type, CONSTANT_NAME_AND_TYPE, "name and type")) {
        return false;
    }
    bool is_field = tag == CONSTANT_FIELD || tag == CONSTANT_DYNAMIC;
    if (!format_check_text(format, read_u16(pool_body(pool, name_and_type) + 2),
                           is_field ? FORM_FIELD_DESCRIPTOR : FORM_METHOD_DESCRIPTOR)) {
        return false;
    }
    return tag != CONSTANT_METHOD || !spelling_is(member_name(pool, index), "<clinit>") ||
           parser_fail(format->parser, "Bad method name at constant pool index %u", index);
}

// JVMS 4.4.8.
static bool handle_is_legal(const Format *format, HandleKind kind, uint16_t member) {
    ConstantTag tag = pool_tag(format->pool, member);
    bool suits = false;
    switch (kind) {
    case REF_GET_FIELD ... REF_PUT_STATIC: return tag == CONSTANT_FIELD;
    case REF_INVOKE_VIRTUAL:
    case REF_NEW_INVOKE_SPECIAL: suits = tag == CONSTANT_METHOD; break;
    case REF_INVOKE_STATIC:
    case REF_INVOKE_SPECIAL:
        suits = tag == CONSTANT_METHOD ||
                (tag == CONSTANT_INTERFACE_METHOD && format->file->major_version >= JAVA_8);
        break;
    case REF_INVOKE_INTERFACE: suits = tag == CONSTANT_INTERFACE_METHOD; break;
    }
    if (!suits) return false;
    Bytes name = member_name(format->pool, member);
    return kind == REF_NEW_INVOKE_SPECIAL ? spelling_is(name, "<init>") : name.start[0] != '<';
}

static bool check_entry(Format *format, uint32_t index) {
    const uint8_t *body = pool_body(format->pool, index);
    switch (format->pool->tags[index]) {
    case CONSTANT_UTF8:
        return names_legal_encoding(pool_spelling(format->pool, index), format->file->major_version) ||
               parser_fail(format->parser, "Illegal UTF8 string in constant pool");
    case CONSTANT_CLASS: return format_check_text(format, read_u16(body), FORM_CLASS_NAME);
    case CONSTANT_STRING: return parser_expect(format->parser, read_u16(body), CONSTANT_UTF8, "string");
    case CONSTANT_METHOD_TYPE: return format_check_text(format, read_u16(body), FORM_METHOD_DESCRIPTOR);
    case CONSTANT_NAME_AND_TYPE: return check_name_and_type(format, read_u16(body), read_u16(body + 2));
    case CONSTANT_METHOD_HANDLE:
        return handle_is_legal(format, body[0], read_u16(body + 1)) ||
               parser_fail(format->parser, "Bad method handle at constant pool index %u", index);
    default: return check_member(format, index);
    }
}

// An entry may point forwards, so the kinds are checked in rounds, each relying only on earlier ones.
// Numbers are in no round, since any bits will do.
bool format_check_pool(Format *format) {
    static const uint32_t ROUNDS[] = {
        1 << CONSTANT_UTF8,
        1 << CONSTANT_CLASS | 1 << CONSTANT_STRING | 1 << CONSTANT_METHOD_TYPE | 1 << CONSTANT_NAME_AND_TYPE,
        1 << CONSTANT_FIELD | 1 << CONSTANT_METHOD | 1 << CONSTANT_INTERFACE_METHOD | 1 << CONSTANT_DYNAMIC |
            1 << CONSTANT_INVOKE_DYNAMIC,
        1 << CONSTANT_METHOD_HANDLE,
    };
    for (size_t round = 0; round < COUNT_OF(ROUNDS); round++) {
        for (uint32_t index = 1; index < format->pool->count; index++) {
            if ((ROUNDS[round] >> format->pool->tags[index] & 1) && !check_entry(format, index)) return false;
        }
    }
    return true;
}

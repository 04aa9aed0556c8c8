// Finds the structure of a class file (JVMS 4.1) in one pass.
#include "core/classfile/parser.h"

#include "core/classfile/attribute.h"
#include "core/classfile/format.h"

static const uint32_t MAGIC = 0xCAFEBABE;

enum {
    PREVIEW_MINOR_VERSION = 0xFFFF,
    CLASS_FLAGS = ACC_PUBLIC | ACC_FINAL | ACC_SUPER | ACC_INTERFACE | ACC_ABSTRACT | ACC_SYNTHETIC |
                  ACC_ANNOTATION | ACC_ENUM,
    MEMBER_FLAGS = ACC_PUBLIC | ACC_PRIVATE | ACC_PROTECTED | ACC_STATIC | ACC_FINAL | ACC_SYNTHETIC,
    FIELD_FLAGS = MEMBER_FLAGS | ACC_VOLATILE | ACC_TRANSIENT | ACC_ENUM,
    METHOD_FLAGS =
        MEMBER_FLAGS | ACC_SYNCHRONIZED | ACC_BRIDGE | ACC_VARARGS | ACC_NATIVE | ACC_ABSTRACT | ACC_STRICT,
    SMALLEST_MEMBER = 8,
};

// The message becomes a Java string, so the file's own name is used only if it is well encoded.
static const char *file_name(const Parser *parser) {
    const Symbol *name = parser->file->name;
    if (name != NULL && names_legal_encoding((Bytes){(const uint8_t *)name->text, name->length}, JAVA_5))
        return name->text;
    return parser->options->expected_name != NULL ? parser->options->expected_name : "<Unknown>";
}

// Starts a rejection, and returns its message for the caller to write.
static Text *reject(Parser *parser, const char *error_class) {
    *parser->rejection = (Rejection){.error_class = error_class};
    return &parser->rejection->message;
}

bool parser_fail(Parser *parser, const char *format, ...) {
    Text *message = reject(parser, "java/lang/ClassFormatError");
    // Past the end everything reads as zero, so any other complaint would only be a symptom.
    if (parser->reader.overrun) {
        text_add(message, "Truncated class file");
        return false;
    }
    va_list arguments;
    va_start(arguments, format);
    text_add_list(message, format, arguments);
    va_end(arguments);
    text_add(message, " in class file %s", file_name(parser));
    return false;
}

static bool in_bounds(Parser *parser, const Reader *reader) {
    return !reader->overrun || parser_fail(parser, "Truncated attribute");
}

static bool check_version(Parser *parser) {
    uint32_t major = parser->file->major_version;
    uint32_t minor = parser->file->minor_version;
    uint32_t newest = parser->options->newest_version;
    bool preview = minor == PREVIEW_MINOR_VERSION;
    if (major >= JAVA_1 && major <= newest && (major < JAVA_12 || minor == 0)) return true;
    if (major == newest && preview && parser->options->preview_enabled) return true;

    const char *name = file_name(parser);
    Text *message = reject(parser, "java/lang/UnsupportedClassVersionError");
    if (major > newest) {
        text_add(message,
                 "%s has been compiled by a more recent version of the Java Runtime (class file version "
                 "%u.%u), this version of the Java Runtime only recognizes class file versions up to %u.0",
                 name, major, minor, newest);
    } else if (major < JAVA_1 || !preview) {
        text_add(message, "%s (class file version %u.%u) was compiled with an invalid %s version", name,
                 major, minor, major < JAVA_1 ? "major" : "non-zero minor");
    } else if (major < newest) {
        text_add(message,
                 "%s (class file version %u.%u) was compiled with preview features that are unsupported. "
                 "This version of the Java Runtime only recognizes preview features for class file version "
                 "%u.%u",
                 name, major, minor, newest, minor);
    } else {
        text_add(message,
                 "Preview features are not enabled for %s (class file version %u.%u). Try running with "
                 "'--enable-preview'",
                 name, major, minor);
    }
    return false;
}

static bool read_header(Parser *parser) {
    uint32_t magic = reader_u32(&parser->reader);
    parser->file->minor_version = reader_u16(&parser->reader);
    parser->file->major_version = reader_u16(&parser->reader);
    if (magic != MAGIC) return parser_fail(parser, "Incompatible magic value %u", magic);
    return in_bounds(parser, &parser->reader) && check_version(parser);
}

// For each tag, the size of an entry's fixed part and the first version that has it (JVMS table 4.4-B).
static const struct {
    uint8_t size;
    uint8_t since;
} CONSTANTS[] = {
    [CONSTANT_UTF8] = {2, JAVA_1},           [CONSTANT_INTEGER] = {4, JAVA_1},
    [CONSTANT_FLOAT] = {4, JAVA_1},          [CONSTANT_LONG] = {8, JAVA_1},
    [CONSTANT_DOUBLE] = {8, JAVA_1},         [CONSTANT_CLASS] = {2, JAVA_1},
    [CONSTANT_STRING] = {2, JAVA_1},         [CONSTANT_FIELD] = {4, JAVA_1},
    [CONSTANT_METHOD] = {4, JAVA_1},         [CONSTANT_INTERFACE_METHOD] = {4, JAVA_1},
    [CONSTANT_NAME_AND_TYPE] = {4, JAVA_1},  [CONSTANT_METHOD_HANDLE] = {3, JAVA_7},
    [CONSTANT_METHOD_TYPE] = {2, JAVA_7},    [CONSTANT_DYNAMIC] = {4, JAVA_11},
    [CONSTANT_INVOKE_DYNAMIC] = {4, JAVA_7}, [CONSTANT_MODULE] = {2, JAVA_9},
    [CONSTANT_PACKAGE] = {2, JAVA_9},
};

static bool read_pool_entries(Parser *parser, ConstantTag *tags, uint32_t *offsets) {
    const ConstantPool pool = parser->file->pool;
    uint16_t version = parser->file->major_version;
    Reader reader = parser->reader; // A copy can stay in registers throughout the parser's hottest loop.
    uint32_t index = 1;
    ConstantTag tag = CONSTANT_NONE;
    for (; index < pool.count; index++) {
        tag = tags[index] = reader_u8(&reader);
        offsets[index] = (uint32_t)(reader.at - pool.bytes);
        if (tag == CONSTANT_UTF8) {
            reader_skip(&reader, reader_u16(&reader));
            continue;
        }
        if (tag >= COUNT_OF(CONSTANTS) || CONSTANTS[tag].size == 0 || version < CONSTANTS[tag].since) break;
        reader_skip(&reader, CONSTANTS[tag].size);
        if (tag == CONSTANT_LONG || tag == CONSTANT_DOUBLE) index++;
        if (tag >= CONSTANT_MODULE) parser->module_tag = tag;
    }
    parser->reader = reader;
    if (index < pool.count) return parser_fail(parser, "Unknown constant tag %u", tag);
    if (index > pool.count) return parser_fail(parser, "Invalid constant pool entry %u", index - 2);
    return in_bounds(parser, &parser->reader);
}

static bool read_pool(Parser *parser) {
    ConstantPool *pool = &parser->file->pool;
    size_t count = pool->count = reader_u16(&parser->reader);
    if (count == 0) return parser_fail(parser, "Illegal constant pool size 0");
    // One block holds all three arrays, in order of falling alignment.
    pool->cache = arena_allocate(parser->arena, count * (sizeof(void *) + sizeof(uint32_t) + 1));
    uint32_t *offsets = (uint32_t *)(pool->cache + count);
    ConstantTag *tags = (ConstantTag *)(offsets + count);
    pool->offsets = offsets;
    pool->tags = tags;
    return read_pool_entries(parser, tags, offsets);
}

static bool read_class_access(Parser *parser) {
    ClassFile *file = parser->file;
    uint16_t access = reader_u16(&parser->reader);
    if ((access & ACC_MODULE) && file->major_version >= JAVA_9) {
        text_add(reject(parser, "java/lang/NoClassDefFoundError"),
                 "%s is not a class because access_flag ACC_MODULE is set", file_name(parser));
        return false;
    }
    if (parser->module_tag != CONSTANT_NONE) {
        return parser_fail(parser, "Unknown constant tag %u", parser->module_tag);
    }
    file->access = access & CLASS_FLAGS;
    // Early compilers left the flag off interfaces.
    if ((access & ACC_INTERFACE) && file->major_version < JAVA_6) file->access |= ACC_ABSTRACT;
    return true;
}

static bool intern_utf8(Parser *parser, uint16_t index, const char *what, const Symbol **symbol) {
    if (!parser_expect(parser, index, CONSTANT_UTF8, what)) return false;
    *symbol = pool_utf8(&parser->file->pool, index);
    return true;
}

static bool intern_class(Parser *parser, uint16_t index, const char *what, const Symbol **name) {
    return parser_expect(parser, index, CONSTANT_CLASS, what) &&
           intern_utf8(parser, read_u16(pool_body(&parser->file->pool, index)), what, name);
}

// Reads the count of a table. A count that the remaining bytes cannot hold is caught here, before it
// decides the size of an allocation.
static bool read_count(Parser *parser, Reader *reader, size_t smallest_entry, uint16_t *count) {
    *count = reader_u16(reader);
    if (*count * smallest_entry > (size_t)(reader->end - reader->at)) reader->overrun = true;
    return in_bounds(parser, reader);
}

static bool read_class_names(Parser *parser) {
    ClassFile *file = parser->file;
    Reader *reader = &parser->reader;
    file->this_index = reader_u16(reader);
    uint16_t super_index = reader_u16(reader);
    if (!intern_class(parser, file->this_index, "this class", &file->name)) return false;
    bool is_root = super_index == 0 && file->name == SYMBOL("java/lang/Object");
    if (!is_root && !intern_class(parser, super_index, "superclass", &file->super_name)) return false;

    if (!read_count(parser, reader, 2, &file->interface_count)) return false;
    file->interface_names = ARENA_NEW(parser->arena, const Symbol *, file->interface_count);
    for (uint32_t i = 0; i < file->interface_count; i++) {
        if (!intern_class(parser, reader_u16(reader), "interface", &file->interface_names[i])) return false;
    }
    return true;
}

bool parser_read_attributes(Parser *parser, Reader *reader, Attributes *attributes) {
    attributes->table = reader->at;
    for (uint32_t count = reader_u16(reader); count > 0; count--) {
        uint16_t name = reader_u16(reader);
        if (!reader_skip(reader, reader_u32(reader)) || reader->overrun) break;
        if (!parser_expect(parser, name, CONSTANT_UTF8, "attribute name")) return false;
    }
    return in_bounds(parser, reader);
}

static bool read_member(Parser *parser, MemberInfo *member) {
    const ClassFile *file = parser->file;
    Reader *reader = &parser->reader;
    member->access = reader_u16(reader);
    if (!intern_utf8(parser, reader_u16(reader), "member name", &member->name) ||
        !intern_utf8(parser, reader_u16(reader), "member signature", &member->descriptor) ||
        !parser_read_attributes(parser, reader, &member->attributes)) {
        return false;
    }
    if (parser->options->privileged) {
        Bytes annotations = attribute_find(file, member->attributes, ATTRIBUTE_RuntimeVisibleAnnotations);
        if (annotations.start != NULL) member->marks = parser_read_marks(&file->pool, annotations);
    }
    return true;
}

static bool read_field(Parser *parser, MemberInfo *field) {
    if (!read_member(parser, field)) return false;
    field->access &= FIELD_FLAGS;
    if (field->access & ACC_STATIC) {
        Bytes constant = attribute_find(parser->file, field->attributes, ATTRIBUTE_ConstantValue);
        if (constant.length == 2) field->constant_value = read_u16(constant.start);
    }
    return true;
}

static bool read_method(Parser *parser, MemberInfo *method) {
    if (!read_member(parser, method)) return false;
    method->access &= METHOD_FLAGS;
    method->code = attribute_find(parser->file, method->attributes, ATTRIBUTE_Code).start;
    if (method->name == SYMBOL("<clinit>")) {
        // The other flags of an initialiser are ignored, and in old files this one is too (JVMS 4.6).
        if (!(method->access & ACC_STATIC) && parser->file->major_version >= JAVA_7) {
            return parser_fail(parser, "Method <clinit> is not static");
        }
        method->access = ACC_STATIC;
    }
    return true;
}

static bool read_members(Parser *parser, bool (*read)(Parser *, MemberInfo *), MemberInfo **members,
                         uint16_t *count) {
    if (!read_count(parser, &parser->reader, SMALLEST_MEMBER, count)) return false;
    *members = ARENA_NEW(parser->arena, MemberInfo, *count);
    for (uint32_t i = 0; i < *count; i++) {
        if (!read(parser, &(*members)[i])) return false;
    }
    return true;
}

// The entries vary in length, so they are indexed here for resolution to find (JVMS 4.7.23).
static bool index_bootstraps(Parser *parser) {
    ClassFile *file = parser->file;
    Bytes body = attribute_find(file, file->attributes, ATTRIBUTE_BootstrapMethods);
    if (body.start == NULL) return true;
    Reader reader = reader_of(body);
    if (!read_count(parser, &reader, 4, &file->bootstrap_count)) return false;
    file->bootstraps = ARENA_NEW(parser->arena, const uint8_t *, file->bootstrap_count);
    for (uint32_t i = 0; i < file->bootstrap_count; i++) {
        file->bootstraps[i] = reader.at;
        reader_skip(&reader, 2);
        reader_skip(&reader, (size_t)2 * reader_u16(&reader));
    }
    return reader_finished(&reader) || parser_fail(parser, "Bad length on BootstrapMethods");
}

static bool read_end(Parser *parser) {
    if (reader_finished(&parser->reader)) return true;
    text_add(reject(parser, "java/lang/ClassFormatError"), "Extra bytes at the end of class file %s",
             file_name(parser));
    return false;
}

bool classfile_parse(ClassFile *file, Bytes bytes, const ParseOptions *options, Arena *arena,
                     Rejection *rejection) {
    *file = (ClassFile){.pool.bytes = bytes.start};
    Parser parser = {file, options, arena, rejection, reader_of(bytes), CONSTANT_NONE};
    return read_header(&parser) && read_pool(&parser) && read_class_access(&parser) &&
           read_class_names(&parser) &&
           read_members(&parser, read_field, &file->fields, &file->field_count) &&
           read_members(&parser, read_method, &file->methods, &file->method_count) &&
           parser_read_attributes(&parser, &parser.reader, &file->attributes) && read_end(&parser) &&
           index_bootstraps(&parser) && (options->trusted || format_check(&parser));
}

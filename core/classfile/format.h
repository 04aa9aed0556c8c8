// The format checks (JVMS 4.8), run on a file whose structure the parser has found. Where HotSpot lets
// through what the specification forbids they do too, because published jars depend on it.
#pragma once

#include "core/classfile/names.h"
#include "core/classfile/pair_set.h"
#include "core/classfile/parser.h"

// Returns false and fills the parser's rejection if the file is malformed.
bool format_check(Parser *parser);

// The rest is shared by the files that make the checks.

// What has been proved of a Utf8 entry. Many entries may point to one long text, and checking it for each
// would take quadratic time.
typedef struct Proved {
    uint32_t forms; // A bit for each NameForm.
    uint32_t parameter_words;
} Proved;

typedef struct Format {
    Parser *parser;
    const ClassFile *file;
    const ConstantPool *pool;
    Proved *proved; // One for each pool index.
    PairSet seen;
} Format;

// Where a table of attributes stands, which decides the attributes that count in it (JVMS table 4.7-C).
typedef enum Place : uint8_t {
    IN_CLASS = 1 << 0,
    IN_FIELD = 1 << 1,
    IN_STATIC_FIELD = 1 << 2,
    IN_METHOD = 1 << 3,
    IN_CODE = 1 << 4,
    IN_RECORD_COMPONENT = 1 << 5,
} Place;

// format_pool.c
bool format_check_pool(Format *format);
// Requires a pool index to be a Utf8 entry of the given form.
bool format_check_text(Format *format, uint32_t index, NameForm form);
// Requires a legal name and descriptor for a method, which also suit each other.
bool format_check_signature(Format *format, uint32_t name_index, uint32_t descriptor_index);

// format.c
bool format_check_class_access(Format *format, uint16_t access);

// format_attributes.c. `member` is the field or method that the attributes belong to, or NULL.
bool format_check_attributes(Format *format, Attributes attributes, Place place, const MemberInfo *member);

// format_code.c
bool format_check_code(Format *format, Reader *body, const MemberInfo *method);
bool format_check_lines(Format *format, Reader *body, const MemberInfo *method);
// A LocalVariableTable has descriptors, where a LocalVariableTypeTable has generic signatures.
bool format_check_variables(Format *format, Reader *body, const MemberInfo *method, bool has_descriptors);

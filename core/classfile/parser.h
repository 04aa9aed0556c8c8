// What the parts of the parser share. Every function that returns false has filled the rejection.
//
// The parser finds the file's structure and checks only what it needs to stay in bounds. The remaining
// format checks (JVMS 4.8) are separate passes, which a trusted class skips.
#pragma once

#include "core/classfile/reader.h"

typedef struct Parser {
    ClassFile *file;
    const ParseOptions *options;
    Arena *arena;
    Rejection *rejection;
    Reader reader;
    ConstantTag module_tag; // The tag of a Module or Package entry, if the pool has one.
} Parser;

// Rejects the class with a ClassFormatError whose message ends by naming the file. Returns false.
COLD bool parser_fail(Parser *parser, const char *format, ...) PRINTF_LIKE(2);

// Requires a pool index to be of a kind. `what` names the index in the message.
ALWAYS_INLINE bool parser_expect(Parser *parser, uint32_t index, ConstantTag tag, const char *what) {
    if (likely(pool_tag(&parser->file->pool, index) == tag)) return true;
    parser_fail(parser, "Invalid constant pool index %u for %s", index, what);
    return false;
}

// Steps over a table of attributes, requiring that it lies within `reader` and that each has a name.
bool parser_read_attributes(Parser *parser, Reader *reader, Attributes *attributes);

// The MARK_ bits that a RuntimeVisibleAnnotations attribute asks for. Its body may be malformed.
uint16_t parser_read_marks(const ConstantPool *pool, Bytes annotations);

// Finds the JDK's private annotations in a RuntimeVisibleAnnotations attribute (JVMS 4.7.16). A malformed
// attribute is an error only to reflection, so here it merely ends the search.
#include "core/classfile/parser.h"
#include "core/classfile/spelling.h"

// Annotations nest, and the limit keeps a crafted one from exhausting the C stack.
enum { DEEPEST_NESTING = 32 };

static uint16_t mark_of(Bytes type) {
    if (spelling_is(type, "Ljdk/internal/vm/annotation/ForceInline;")) return MARK_FORCE_INLINE;
    if (spelling_is(type, "Ljdk/internal/vm/annotation/DontInline;")) return MARK_DONT_INLINE;
    if (spelling_is(type, "Ljdk/internal/vm/annotation/Hidden;")) return MARK_HIDDEN;
    if (spelling_is(type, "Ljdk/internal/vm/annotation/Stable;")) return MARK_STABLE;
    if (spelling_is(type, "Ljdk/internal/reflect/CallerSensitive;")) return MARK_CALLER_SENSITIVE;
    if (spelling_is(type, "Ljdk/internal/misc/ScopedMemoryAccess$Scoped;")) return MARK_SCOPED;
    if (spelling_is(type, "Ljava/lang/invoke/LambdaForm$Compiled;")) return MARK_LAMBDA_FORM;
    return 0;
}

// Skips a counted list of element values, each after a name of `name_bytes`.
static bool skip_values(Reader *reader, size_t name_bytes, uint32_t depth) {
    if (depth > DEEPEST_NESTING) return false;
    for (uint32_t count = reader_u16(reader); count > 0 && !reader->overrun; count--) {
        reader_skip(reader, name_bytes);
        uint8_t tag = reader_u8(reader);
        if (tag != '[') reader_skip(reader, tag == 'e' ? 4 : 2);
        if ((tag == '[' || tag == '@') && !skip_values(reader, tag == '@' ? 2 : 0, depth + 1)) return false;
    }
    return !reader->overrun;
}

uint16_t parser_read_marks(const ConstantPool *pool, Bytes annotations) {
    Reader reader = reader_of(annotations);
    uint16_t marks = 0;
    for (uint32_t count = reader_u16(&reader); count > 0; count--) {
        uint16_t type = reader_u16(&reader);
        if (pool_tag(pool, type) != CONSTANT_UTF8 || !skip_values(&reader, 2, 0)) break;
        marks |= mark_of(pool_spelling(pool, type));
    }
    return marks;
}

#include "core/classfile/names.h"

#include "core/classfile/spelling.h"
#include "core/classfile/version.h"

// Whether all eight bytes lie between 1 and 127. Subtracting one sets the top bit of a zero byte.
static bool is_plain_ascii(const uint8_t *at) {
    uint64_t word;
    memcpy(&word, at, sizeof word);
    return ((word | (word - UINT64_C(0x0101010101010101))) & UINT64_C(0x8080808080808080)) == 0;
}

// The length of the character at `at`, or 0 if it is malformed.
static size_t character_length(const uint8_t *at, size_t left, uint16_t version) {
    if (at[0] < 0x80) return at[0] != 0;
    if (at[0] < 0xC0 || at[0] >= 0xF0) return 0;
    size_t length = at[0] < 0xE0 ? 2 : 3;
    if (length > left) return 0;
    uint32_t character = at[0] & 0x1F;
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xC0) != 0x80) return 0;
        character = character << 6 | (at[i] & 0x3F);
    }
    // Early compilers did not always pick the shortest encoding.
    bool shortest = length == 2 ? character == 0 || character >= 0x80 : character >= 0x800;
    return shortest || version < JAVA_1_4 ? length : 0;
}

bool names_legal_encoding(Bytes text, uint16_t version) {
    bool ends_plainly = text.length >= 8 && is_plain_ascii(text.start + text.length - 8);
    for (size_t at = 0; at < text.length;) {
        size_t left = text.length - at;
        if (left <= 8 && ends_plainly) break;
        bool plain = left >= 8 && is_plain_ascii(text.start + at);
        size_t length = plain ? 8 : character_length(text.start + at, left, version);
        if (length == 0) return false;
        at += length;
    }
    return true;
}

// An unqualified name (JVMS 4.2.2) or, for a class, several with slashes between them.
static bool is_name(Bytes name, NameForm form) {
    for (uint32_t i = 0; i < name.length; i++) {
        static const bool is_special[UINT8_MAX + 1] = {
            ['.'] = 1, [';'] = 1, ['['] = 1, ['<'] = 1, ['>'] = 1, ['/'] = 1};
        uint8_t c = name.start[i];
        if (!is_special[c]) continue;
        if (c == '.' || c == ';' || c == '[') return false;
        if ((c == '<' || c == '>') && form == FORM_METHOD_NAME) return false;
        if (c != '/') continue;
        if (form != FORM_CLASS_NAME || i == 0 || i + 1 == name.length || name.start[i - 1] == '/')
            return false;
    }
    return name.length > 0;
}

// What follows the field type at `at`, or NULL if there is no legal one.
static const uint8_t *skip_field_type(const uint8_t *at, const uint8_t *end) {
    const uint8_t *start = at;
    while (at < end && *at == '[') at++;
    if (at == end || at - start > MOST_DIMENSIONS) return NULL;
    if (*at != 'L') return *at != '\0' && strchr("BCDFIJSZ", *at) != NULL ? at + 1 : NULL;
    const uint8_t *semicolon = memchr(at, ';', (size_t)(end - at));
    if (semicolon == NULL) return NULL;
    Bytes name = {at + 1, (uint32_t)(semicolon - at - 1)};
    return is_name(name, FORM_CLASS_NAME) ? semicolon + 1 : NULL;
}

static bool is_field_descriptor(Bytes text) {
    return skip_field_type(text.start, text.start + text.length) == text.start + text.length;
}

static bool is_method_descriptor(Bytes text, uint32_t *parameter_words) {
    const uint8_t *at = text.start;
    const uint8_t *end = at + text.length;
    if (*at++ != '(') return false;
    *parameter_words = 0;
    while (at != NULL && at < end && *at != ')') {
        *parameter_words += *at == 'J' || *at == 'D' ? 2 : 1;
        at = skip_field_type(at, end);
    }
    if (at == NULL || at == end) return false;
    Bytes result = {at + 1, (uint32_t)(end - at - 1)};
    return spelling_is(result, "V") || is_field_descriptor(result);
}

bool names_legal(Bytes text, NameForm form, uint32_t *parameter_words) {
    if (text.length == 0) return false;
    switch (form) {
    case FORM_CLASS_NAME: return text.start[0] == '[' ? is_field_descriptor(text) : is_name(text, form);
    case FORM_FIELD_NAME: return is_name(text, form);
    case FORM_METHOD_NAME:
        return is_name(text, form) || spelling_is(text, "<init>") || spelling_is(text, "<clinit>");
    case FORM_FIELD_DESCRIPTOR: return is_field_descriptor(text);
    case FORM_METHOD_DESCRIPTOR: return is_method_descriptor(text, parameter_words);
    }
    return false;
}

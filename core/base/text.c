#include "core/base/text.h"

#include <stdio.h>
#include <string.h>

void text_add(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_add_list(text, format, arguments);
    va_end(arguments);
}

void text_add_list(Text *text, const char *format, va_list arguments) {
    char *formatted = NULL;
    int length = vasprintf(&formatted, format, arguments);
    if (length < 0) return;
    text_add_bytes(text, formatted, (size_t)length);
    free(formatted);
}

void text_add_bytes(Text *text, const char *bytes, size_t count) {
    if (text->items == NULL || text->count + count >= text->capacity) {
        text->capacity = 2 * (text->count + count) + 32;
        text->items = memory_resize(text->items, text->capacity);
    }
    memcpy(text->items + text->count, bytes, count);
    text->count += count;
    text->items[text->count] = '\0';
}

// Reads one UTF-16 unit. It never steps past the end, even if the last sequence is cut short.
static uint32_t take_unit(const uint8_t **at) {
    uint32_t unit = *(*at)++;
    uint32_t more = unit >= 0xE0 ? 2 : unit >= 0xC0;
    if (more > 0) unit &= 0x3FU >> more;
    for (; more > 0 && **at != 0; more--) unit = unit << 6 | (*(*at)++ & 0x3F);
    return unit;
}

static void add_code_point(Text *text, uint32_t point) {
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    size_t more = (size_t)(point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    char bytes[4];
    for (size_t i = more; i > 0; i--, point >>= 6) bytes[i] = (char)(0x80 | (point & 0x3F));
    bytes[0] = (char)(leads[more] | point);
    text_add_bytes(text, bytes, more + 1);
}

void text_add_as_utf8(Text *text, const char *modified) {
    enum { HIGH = 0xD800, LOW = 0xDC00, HALF = 0x400, REPLACEMENT = 0xFFFD };
    text_add_bytes(text, "", 0);
    for (const uint8_t *at = (const uint8_t *)modified; *at != 0;) {
        uint32_t point = take_unit(&at);
        const uint8_t *after = at;
        uint32_t low = point - HIGH < HALF && *at != 0 ? take_unit(&after) : 0;
        if (low - LOW < HALF) {
            point = 0x10000 + (point - HIGH) * HALF + (low - LOW);
            at = after;
        }
        add_code_point(text, point == 0 || point - HIGH < 2 * HALF ? REPLACEMENT : point);
    }
}

const char *text_string(const Text *text) {
    return text->count == 0 ? "" : text->items;
}

void text_free(Text *text) {
    vector_free(text);
}

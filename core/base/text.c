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

const char *text_string(const Text *text) {
    return text->count == 0 ? "" : text->items;
}

void text_free(Text *text) {
    vector_free(text);
}

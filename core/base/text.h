// A growable string, for building messages. A zeroed Text is empty and ready.
#pragma once

#include <stdarg.h>

#include "core/base/vector.h"

typedef VECTOR(char) Text;

void text_add(Text *text, const char *format, ...) PRINTF_LIKE(2);
void text_add_list(Text *text, const char *format, va_list arguments);
void text_add_bytes(Text *text, const char *bytes, size_t count);
// The contents, ending in a zero byte. Valid until the text changes.
const char *text_string(const Text *text);
void text_free(Text *text);

// Declares a text that is freed when it goes out of scope.
#define SCOPED_TEXT(name) __attribute__((cleanup(text_free))) Text name = {0}

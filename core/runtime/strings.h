// java.lang.String: making, reading and interning. Functions that take a thread may collect and throw.
#pragma once

#include "core/base/options.h"
#include "core/runtime/library.h"

// The characters of a string, good until the next collection.
typedef struct Characters {
    const void *data;
    int32_t length;
    bool is_wide; // UTF-16, and not Latin-1.
} Characters;

Characters string_characters(Ref string);

ALWAYS_INLINE uint16_t character_at(Characters characters, int32_t index) {
    return characters.is_wide ? ((const uint16_t *)characters.data)[index]
                              : ((const uint8_t *)characters.data)[index];
}

Ref string_from_utf16(Thread *thread, const uint16_t *units, size_t count);
// From the JVM's modified UTF-8 or from standard UTF-8. A NULL text gives null.
Ref string_from_utf8(Thread *thread, const char *text);
Ref array_of_strings(Thread *thread, const StringList *texts);
// Appends part or all of a string, as modified UTF-8.
void string_print_part(Text *text, Ref string, int32_t start, int32_t count);
void string_print(Text *text, Ref string);
// A string as a symbol. For a class name, `dots_to_slashes` is true.
const Symbol *string_to_symbol(Ref string, bool dots_to_slashes);

// String.intern. It does not collect, and the table keeps no string alive.
Ref string_intern(Ref string);
// The interned string for a symbol, or null for NULL.
Ref string_of_symbol(Thread *thread, const Symbol *symbol);
// The interned string that Class.getName() gives, which the mirror caches.
Ref string_of_class_name(Thread *thread, const Class *class);

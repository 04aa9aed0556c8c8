#include "core/runtime/strings.h"

#include <string.h>

#include "gc/roots.h"

Characters string_characters(Ref string) {
    Ref value = GET_REF(string, "value");
    bool is_wide = FIELD(uint8_t, string, "coder") != 0;
    return (Characters){ARRAY_DATA(uint8_t, value), array_length(value) >> is_wide, is_wide};
}

// The caller fills in the characters.
static Ref string_new(Thread *thread, size_t length, bool is_wide) {
    HANDLE_SCOPE(thread);
    int32_t bytes = (int32_t)MIN(length << is_wide, INT32_MAX);
    Handle value = handle_new(thread, heap_new_array(thread, class_primitive_array(TYPE_BYTE), bytes));
    Ref string = value == NULL ? 0 : heap_new_object(thread, known.string);
    if (string == 0) return 0;
    SET_REF(string, "value", deref(value));
    FIELD(uint8_t, string, "coder") = is_wide;
    return string;
}

Ref string_from_utf16(Thread *thread, const uint16_t *units, size_t count) {
    bool is_wide = false;
    for (size_t i = 0; i < count; i++) is_wide |= units[i] > UINT8_MAX;
    Ref string = string_new(thread, count, is_wide);
    if (string == 0) return 0;
    uint8_t *data = (uint8_t *)string_characters(string).data;
    if (is_wide) memcpy(data, units, count * sizeof(uint16_t));
    for (size_t i = 0; !is_wide && i < count; i++) data[i] = (uint8_t)units[i];
    return string;
}

// A byte that starts no well-formed sequence stands for itself, as on HotSpot.
static uint32_t decode(const uint8_t **cursor) {
    const uint8_t *at = *cursor;
    uint32_t length = at[0] < 0xC0 ? 1 : at[0] < 0xE0 ? 2 : at[0] < 0xF0 ? 3 : 4;
    uint32_t point = length == 1 ? at[0] : at[0] & (0x7FU >> length);
    for (uint32_t i = 1; i < length; i++) {
        if ((at[i] & 0xC0) != 0x80) return *(*cursor)++;
        point = point << 6 | (at[i] & 0x3FU);
    }
    *cursor += length;
    return point;
}

static bool is_ascii(const char *text, size_t length) {
    uint8_t all_bits = 0;
    for (size_t i = 0; i < length; i++) all_bits |= (uint8_t)text[i];
    return all_bits < 0x80;
}

Ref string_from_utf8(Thread *thread, const char *text) {
    if (text == NULL) return 0;
    size_t length = strlen(text);
    if (is_ascii(text, length)) {
        Ref string = string_new(thread, length, false);
        if (string != 0) memcpy((void *)string_characters(string).data, text, length);
        return string;
    }
    uint16_t *units = memory_allocate(length * sizeof(uint16_t));
    size_t count = 0;
    for (const uint8_t *at = (const uint8_t *)text; *at != 0;) {
        uint32_t point = decode(&at);
        if (point > UINT16_MAX) units[count++] = (uint16_t)(0xD800 + ((point - 0x10000) >> 10));
        units[count++] = (uint16_t)(point > UINT16_MAX ? 0xDC00 + (point & 0x3FF) : point);
    }
    Ref string = string_from_utf16(thread, units, count);
    free(units);
    return string;
}

Ref array_of_strings(Thread *thread, const StringList *texts) {
    HANDLE_SCOPE(thread);
    Handle array = handle_new(thread, array_new_of(thread, known.string, texts->count));
    for (size_t i = 0; i < texts->count && thread->exception == 0; i++)
        array_put(thread, array, i, string_from_utf8(thread, texts->items[i]));
    return thread->exception != 0 ? 0 : deref(array);
}

void string_print_part(Text *text, Ref string, int32_t start, int32_t count) {
    Characters characters = string_characters(string);
    vector_reserve(text, 3 * (size_t)count + 1);
    CHECK(text->items != NULL);
    uint8_t *out = (uint8_t *)text->items + text->count;
    for (int32_t i = start; i < start + count; i++) {
        uint32_t unit = character_at(characters, i);
        if (unit >= 0x800) *out++ = (uint8_t)(0xE0 | unit >> 12);
        if (unit >= 0x80 || unit == 0) *out++ = (uint8_t)((unit >= 0x800 ? 0x80 : 0xC0) | (unit >> 6 & 0x3F));
        *out++ = (uint8_t)(unit >= 0x80 || unit == 0 ? 0x80 | (unit & 0x3F) : unit);
    }
    *out = 0;
    text->count = (size_t)((char *)out - text->items);
}

void string_print(Text *text, Ref string) {
    string_print_part(text, string, 0, string_characters(string).length);
}

const Symbol *string_to_symbol(Ref string, bool dots_to_slashes) {
    SCOPED_TEXT(text);
    string_print(&text, string);
    vector_each(letter, &text) {
        if (dots_to_slashes && *letter == '.') *letter = '/';
    }
    return symbol_intern(text_string(&text), text.count);
}

// The intern table is open-addressed. An entry whose string has died is dropped when the table next fills.
typedef struct Interned {
    Handle string;
    uint32_t hash;
} Interned;

static pthread_mutex_t intern_lock = PTHREAD_MUTEX_INITIALIZER;
static Interned *interned;
static size_t intern_capacity;
static size_t intern_count;

static void rebuild_intern_table(void) {
    Interned *old = interned;
    size_t old_capacity = intern_capacity;
    intern_count = 0;
    for (size_t i = 0; i < old_capacity; i++) intern_count += deref(old[i].string) != 0;
    for (intern_capacity = 8 * KB; intern_capacity < 4 * intern_count;) intern_capacity *= 2;
    interned = memory_allocate(intern_capacity * sizeof(Interned));
    for (size_t i = 0; i < old_capacity; i++) {
        if (old[i].string == NULL) continue;
        size_t index = old[i].hash & (intern_capacity - 1);
        while (interned[index].string != NULL) index = (index + 1) & (intern_capacity - 1);
        if (*old[i].string != 0) {
            interned[index] = old[i];
        } else {
            global_handle_free(old[i].string);
        }
    }
    free(old);
}

static bool has_characters(Ref string, Characters wanted) {
    if (string == 0) return false;
    Characters own = string_characters(string);
    return own.length == wanted.length && own.is_wide == wanted.is_wide &&
           memcmp(own.data, wanted.data, (size_t)own.length << own.is_wide) == 0;
}

// Returns the interned string with these characters. If there is none it enters `string`, unless that is
// null.
static Ref intern(Characters characters, uint32_t hash, Ref string) {
    pthread_mutex_lock(&intern_lock);
    if (intern_count >= intern_capacity / 2) rebuild_intern_table();
    Interned *entry = &interned[hash & (intern_capacity - 1)];
    while (entry->string != NULL && (entry->hash != hash || !has_characters(*entry->string, characters))) {
        entry = entry + 1 == interned + intern_capacity ? interned : entry + 1;
    }
    if (entry->string == NULL && string != 0) {
        *entry = (Interned){global_handle_new(HANDLE_WEAK, string), hash};
        intern_count++;
    }
    string = heap_keep_alive(deref(entry->string));
    pthread_mutex_unlock(&intern_lock);
    return string;
}

Ref string_intern(Ref string) {
    Characters characters = string_characters(string);
    return intern(characters, hash_bytes(characters.data, (size_t)characters.length << characters.is_wide),
                  string);
}

Ref string_of_symbol(Thread *thread, const Symbol *symbol) {
    if (symbol == NULL) return 0;
    // In ASCII, a symbol has the bytes and the hash of its string.
    Characters characters = {symbol->text, (int32_t)symbol->length, false};
    Ref string = is_ascii(symbol->text, symbol->length) ? intern(characters, symbol->hash, 0) : 0;
    if (string != 0) return string;
    string = string_from_utf8(thread, symbol->text);
    return string == 0 ? 0 : string_intern(string);
}

Ref string_of_class_name(Thread *thread, const Class *class) {
    Ref name = GET_REF(*class->mirror, "name");
    if (name != 0) return name;
    SCOPED_TEXT(text);
    class_print_name(&text, class);
    name = string_from_utf8(thread, text_string(&text));
    if (name == 0) return 0;
    name = string_intern(name);
    SET_REF(*class->mirror, "name", name);
    return name;
}

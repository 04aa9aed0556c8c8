#include "core/inspect/values.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "core/base/notation.h"
#include "core/runtime/strings.h"
#include "gc/collection.h"
#include "gc/roots.h"

enum { LONGEST_STRING = 32 };

typedef struct Numbered {
    Handle object; // Weak.
    uint32_t number;
} Numbered;

static VECTOR(Numbered) numbered;
static uint32_t last_number;
static Table numbers; // By reference, as they were after this many collections:
static uint64_t numbers_age;

static void enter(Numbered entry) {
    table_put(&numbers, object_at(*entry.object), (void *)(uintptr_t)entry.number);
}

static void follow_moves(void) {
    table_free(&numbers);
    numbers = (Table){0};
    size_t alive = 0;
    vector_each(entry, &numbered) {
        if (*entry->object == 0) {
            global_handle_free(entry->object);
        } else {
            enter(numbered.items[alive++] = *entry);
        }
    }
    numbered.count = alive;
    numbers_age = collection_number();
}

uint32_t object_number(Ref ref) {
    if (numbers_age != collection_number()) follow_moves();
    uint32_t number = (uint32_t)(uintptr_t)table_get(&numbers, object_at(ref));
    if (number != 0) return number;
    Numbered entry = {global_handle_new(HANDLE_WEAK, ref), ++last_number};
    vector_push(&numbered, entry);
    enter(entry);
    return entry.number;
}

void class_print_simple_name(Text *out, const Class *class) {
    if (class_is_array(class)) {
        class_print_simple_name(out, class->component);
        return text_add(out, "[]");
    }
    SCOPED_TEXT(name);
    class_print_name(&name, class);
    const char *dot = strrchr(text_string(&name), '.');
    text_add(out, "%s", dot != NULL ? dot + 1 : text_string(&name));
}

static void print_object(Text *out, Ref ref) {
    if (ref == 0) return text_add(out, "null");
    // Between `new` and the constructor, a string has no characters.
    if (class_of(ref) != known.string || GET_REF(ref, "value") == 0) {
        class_print_simple_name(out, class_of(ref));
        return text_add(out, "@%u", object_number(ref));
    }
    SCOPED_TEXT(start);
    int32_t length = string_characters(ref).length;
    string_print_part(&start, ref, 0, MIN(length, LONGEST_STRING));
    text_add(out, "\"");
    notation_text(out, QUOTE_JAVA, text_string(&start), start.count);
    text_add(out, length > LONGEST_STRING ? "\"..." : "\"");
}

// Returns false if it is no number.
static bool print_number(Text *out, Value value) {
    switch (value.type) {
    case TYPE_INT: text_add(out, "%d", value.slot.as_int); return true;
    case TYPE_LONG: text_add(out, "%" PRId64, value.slot.as_long); return true;
    case TYPE_FLOAT: notation_float(out, value.slot.as_float); return true;
    case TYPE_DOUBLE: notation_double(out, value.slot.as_double); return true;
    default: return false;
    }
}

static bool is_finite(Value value) {
    return value.type == TYPE_FLOAT ? isfinite(value.slot.as_float)
                                    : value.type != TYPE_DOUBLE || isfinite(value.slot.as_double);
}

void value_print(Text *out, Value value) {
    if (print_number(out, value)) {
        if (value.type == TYPE_LONG) text_add(out, "L");
        if (value.type == TYPE_FLOAT && is_finite(value)) text_add(out, "f");
    } else if (value.type == TYPE_REFERENCE) {
        print_object(out, value.slot.as_ref);
    } else if (value.type == VALUE_RETURN_ADDRESS) {
        text_add(out, "returnAddress");
    } else {
        text_add(out, "%c", value.type);
    }
}

void value_print_json(Text *out, Value value) {
    if (is_finite(value) && print_number(out, value)) return;
    if (value.type == TYPE_REFERENCE && value.slot.as_ref == 0) return text_add(out, "null");
    SCOPED_TEXT(shown);
    value_print(&shown, value);
    notation_json(out, text_string(&shown));
}

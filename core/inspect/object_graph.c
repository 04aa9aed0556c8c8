#include "core/inspect/object_graph.h"

#include <string.h>

#include "core/base/notation.h"
#include "core/inspect/patterns.h"
#include "core/inspect/values.h"
#include "core/runtime/library.h"

// The nearest objects are taken first.
enum { MOST_OBJECTS = 48, MOST_PARTS = 16, MOST_FRAMES = 16 };

static struct {
    Ref refs[MOST_OBJECTS];
    size_t count;
} found;

// What the page has last been told: of the statics, of which objects to show, and of each of those.
static Text last_statics;
static Text last_shown;
typedef struct Told {
    uint32_t number;
    Text text;
} Told;
static Told told[MOST_OBJECTS];

// A string is shown as its text, which is more use than its bytes.
static bool is_drawn(Value value) {
    return value.type == TYPE_REFERENCE && value.slot.as_ref != 0 &&
           class_of(value.slot.as_ref) != known.string;
}

// Returns false if there is no room for it.
static bool reach(Value value) {
    if (!is_drawn(value)) return false;
    for (size_t i = 0; i < found.count; i++) {
        if (found.refs[i] == value.slot.as_ref) return true;
    }
    if (found.count == MOST_OBJECTS) return false;
    found.refs[found.count++] = value.slot.as_ref;
    return true;
}

void object_graph_add_value(Text *out, Value value) {
    if (reach(value)) return text_add(out, "%u", object_number(value.slot.as_ref));
    SCOPED_TEXT(shown);
    value_print(&shown, value);
    notation_json(out, text_string(&shown));
}

// It reads past the barrier, so that a collector's counts are the program's own.
static void add_part(Text *out, const char *name, BasicType type, const void *place) {
    text_add(out, "[");
    notation_json(out, name);
    text_add(out, ",");
    Slot slot = type == TYPE_REFERENCE ? slot_of_ref(*(const Ref *)place) : slot_load(type, place);
    if (type == TYPE_BOOLEAN) return text_add(out, slot.as_int != 0 ? "\"true\"]," : "\"false\"],");
    object_graph_add_value(out, (Value){(char)(strchr("JFDL", type) != NULL ? type : TYPE_INT), slot});
    text_add(out, "],");
}

// Returns how many there are, shown or not. A Reference's referent is left out, since looking must not revive
// it.
static size_t add_fields(Text *out, Ref ref, const Class *class) {
    if (class == NULL || library_is(class, "java/lang/ref/Reference")) return 0;
    size_t count = add_fields(out, ref, class->super);
    for (const Field *field = class->fields; field < class->fields + class->field_count; field++) {
        if (field->address != NULL || field->info == NULL) continue;
        if (class == known.throwable && field->name != SYMBOL("detailMessage")) continue;
        if (count++ < MOST_PARTS)
            add_part(out, field->name->text, field->type, object_field(ref, field->offset));
    }
    return count;
}

static size_t add_elements(Text *out, Ref array, const Class *class) {
    for (size_t i = 0; i < MIN((size_t)array_length(array), MOST_PARTS); i++) {
        char name[8];
        snprintf(name, sizeof name, "%zu", i);
        add_part(out, name, class->component->primitive,
                 object_field(array, class->instance_bytes + (i << class->element_shift)));
    }
    return (size_t)array_length(array);
}

// Through these the whole JDK can be reached.
static bool is_opaque(const Class *class) {
    return class->shape == SHAPE_MIRROR || class->shape == SHAPE_LOADER ||
           class->name == SYMBOL("java/io/PrintStream") || class->name == SYMBOL("java/lang/Thread");
}

static void add_object(Text *out, Ref ref) {
    const Class *class = class_of(ref);
    SCOPED_TEXT(name);
    class_print_simple_name(&name, class);
    text_add(out, "%u:{\"type\":", object_number(ref));
    notation_json(out, text_string(&name));
    text_add(out, ",\"parts\":[");
    size_t count = is_opaque(class)        ? 0
                   : class_is_array(class) ? add_elements(out, ref, class)
                                           : add_fields(out, ref, class);
    text_add(out, "],\"more\":%zu},", count - MIN(count, MOST_PARTS));
}

static void add_statics(Text *out, const Class *class) {
    size_t count = 0;
    for (const Field *field = class->fields; field < class->fields + class->field_count; field++) {
        if (field->address == NULL || (field->access & ACC_SYNTHETIC) != 0 || count++ >= MOST_PARTS) continue;
        SCOPED_TEXT(name);
        class_print_simple_name(&name, class);
        text_add(&name, ".%s", field->name->text);
        add_part(out, name.items, field->type, field->address);
    }
}

static void add_roots(Text *statics, TracedFrame frame) {
    const Class *classes[MOST_FRAMES];
    size_t count = 0;
    do {
        for (uint32_t i = 0; i < frame.local_count; i++) reach(traced_local(&frame, i));
        for (uint32_t i = 0; i < frame.operand_count; i++) reach(traced_operand(&frame, i));
        const Class *class = classes[count++] = frame.cursor.method->holder;
        size_t first = 0;
        while (classes[first] != class) first++;
        if (first + 1 == count && class_is_programs(class)) add_statics(statics, class);
    } while (count < MOST_FRAMES && traced_frame_next(&frame));
}

static void add_if_changed(Text *out, const char *key, const Text *now, Text *last) {
    if (strcmp(text_string(now), text_string(last)) == 0) return;
    text_add(out, ",\"%s\":[%s]", key, text_string(now));
    last->count = 0;
    text_add(last, "%s", text_string(now));
}

static bool was_told(const Told *now) {
    for (size_t i = 0; i < MOST_OBJECTS; i++) {
        if (told[i].number == now->number)
            return strcmp(text_string(&told[i].text), text_string(&now->text)) == 0;
    }
    return false;
}

void object_graph_add_changes(Text *out, const TracedFrame *newest) {
    SCOPED_TEXT(statics);
    SCOPED_TEXT(shown);
    SCOPED_TEXT(changed);
    Told now[MOST_OBJECTS] = {0};
    add_roots(&statics, *newest);
    for (size_t i = 0; i < found.count; i++) {
        now[i].number = object_number(found.refs[i]);
        add_object(&now[i].text, found.refs[i]);
        text_add(&shown, "%u,", now[i].number);
        if (!was_told(&now[i])) text_add(&changed, "%s", text_string(&now[i].text));
    }
    found.count = 0;
    for (size_t i = 0; i < MOST_OBJECTS; i++) text_free(&told[i].text);
    memcpy(told, now, sizeof told);
    add_if_changed(out, "statics", &statics, &last_statics);
    add_if_changed(out, "shown", &shown, &last_shown);
    if (changed.count > 0) text_add(out, ",\"objects\":{%s}", changed.items);
}

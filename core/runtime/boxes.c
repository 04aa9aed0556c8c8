// Primitive values and their wrapper objects.

#include <string.h>

#include "core/runtime/library.h"
#include "dispatch/dispatch.h"

typedef struct Wrapper {
    BasicType type;
    const char *name;
    const char *value_of_descriptor;
    Method *_Atomic value_of;
} Wrapper;

#define WRAPPER(type, letter, name) {type, "java/lang/" name, "(" letter ")Ljava/lang/" name ";", NULL}
static Wrapper wrappers[] = {
    WRAPPER(TYPE_INT, "I", "Integer"),     WRAPPER(TYPE_LONG, "J", "Long"),
    WRAPPER(TYPE_BOOLEAN, "Z", "Boolean"), WRAPPER(TYPE_DOUBLE, "D", "Double"),
    WRAPPER(TYPE_FLOAT, "F", "Float"),     WRAPPER(TYPE_CHAR, "C", "Character"),
    WRAPPER(TYPE_SHORT, "S", "Short"),     WRAPPER(TYPE_BYTE, "B", "Byte"),
};

Ref box(Thread *thread, BasicType type, Slot value) {
    if (type == TYPE_REFERENCE) return value.as_ref;
    if (type == TYPE_VOID || thread->exception != 0) return 0;
    Wrapper *wrapper = wrappers;
    while (wrapper->type != type) wrapper++;
    if (wrapper->value_of == NULL) {
        const Class *class = library_class(thread, wrapper->name);
        if (class == NULL) return 0;
        wrapper->value_of = library_method(class, "valueOf", wrapper->value_of_descriptor);
    }
    return dispatch_call(thread, wrapper->value_of, &value).as_ref;
}

BasicType unbox(Ref ref, Slot *value) {
    const Class *class = class_of(ref);
    for (const Wrapper *wrapper = wrappers; wrapper < wrappers + COUNT_OF(wrappers); wrapper++) {
        if (!library_is(class, wrapper->name)) continue;
        *value = slot_load(wrapper->type,
                           object_field(ref, class_declared_field(class, SYMBOL("value"), NULL)->offset));
        return wrapper->type;
    }
    return TYPE_REFERENCE;
}

bool widen(BasicType from, BasicType to, Slot *value) {
    static const char order[] = "BSIJFD";
    if (from == to) return true;
    const char *source = strchr(order, from == TYPE_CHAR ? TYPE_SHORT : from);
    const char *target = strchr(order, to);
    if (source == NULL || target == NULL || target <= source) return false;
    int64_t integer = from == TYPE_LONG ? value->as_long : value->as_int;
    if (to == TYPE_LONG) *value = slot_of_long(integer);
    if (to == TYPE_FLOAT) *value = slot_of_float((float)integer);
    if (to == TYPE_DOUBLE) *value = slot_of_double(from == TYPE_FLOAT ? value->as_float : (double)integer);
    return true;
}

#include "gc/verify.h"

#include "gc/access.h"
#include "gc/pages.h"
#include "gc/walk.h"

static const char *fault_in(Ref holder, const Ref *slot) {
    Ref ref = *slot;
    if (ref * WORD_BYTES >= heap_address_bytes) return "it points outside the heap";
    if (block_kind(ref) == BLOCK_FREE || block_kind(ref) >= BLOCK_CONDEMNED_FRESH)
        return "it points into a free block";
    if (!class_id_is_valid(object_at(ref)->class_id)) return "what it points at has no class";
    bool is_large = object_bytes(class_of(ref), ref) > MAX_SMALL_OBJECT_BYTES;
    if (is_large != (block_kind(ref) == BLOCK_LARGE))
        return "the size of what it points at does not fit its space";
    return collector->check_edge != NULL ? collector->check_edge(holder, slot) : NULL;
}

static void describe_place(Text *text, Ref holder, const Ref *slot) {
    const Class *class = class_of(holder);
    size_t offset = (size_t)((const char *)slot - (const char *)object_at(holder));
    if (class_is_array(class)) text_add(text, "element %td", slot - ARRAY_DATA(Ref, holder));
    for (const Class *owner = class; owner != NULL; owner = owner->super) {
        for (const Field *field = owner->fields; field < owner->fields + owner->field_count; field++) {
            if (field->address == NULL && field->offset == offset)
                text_add(text, "field %s", field->name->text);
        }
    }
    text_add(text, " of the %s at 0x%x", class->name->text, holder);
}

static void check(const Walk *walk, Ref holder, const Ref *slot) {
    const char *fault = fault_in(holder, slot);
    if (fault == NULL) return;
    Text place = {0};
    if (holder != 0) describe_place(&place, holder, slot);
    fatal("heap verification failed %s a collection: %s holds 0x%x, but %s", (const char *)walk->context,
          holder != 0 ? text_string(&place) : walk->root_kind, *slot, fault);
}

void verify_heap(const char *when) {
    walk_heap(&(Walk){.visit_edge = check, .context = (void *)when});
}

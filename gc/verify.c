#include "gc/verify.h"

#include "gc/access.h"
#include "gc/roots.h"
#include "gc/trace.h"
#include "threads/thread_list.h"

typedef struct Verifier {
    const char *when;
    const char *root_kind;
    uint64_t *seen; // A bit for each word of the heap.
    RefList found;
} Verifier;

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

static void check(Verifier *verifier, Ref holder, const Ref *slot) {
    Ref ref = *slot;
    if (ref == 0) return;
    const char *fault = fault_in(holder, slot);
    if (fault != NULL) {
        Text place = {0};
        if (holder != 0) describe_place(&place, holder, slot);
        fatal("heap verification failed %s a collection: %s holds 0x%x, but %s", verifier->when,
              holder != 0 ? text_string(&place) : verifier->root_kind, ref, fault);
    }
    uint64_t bit = UINT64_C(1) << ref % 64;
    if ((verifier->seen[ref / 64] & bit) != 0) return;
    verifier->seen[ref / 64] |= bit;
    vector_push(&verifier->found, ref);
}

static void check_root(void *context, Ref *root) {
    check(context, 0, root);
}

static void check_object(Verifier *verifier, Ref ref) {
    const Class *class = class_of(ref);
    if (class->shape == SHAPE_REFERENCE_ARRAY) {
        for (int32_t i = 0; i < array_length(ref); i++) check(verifier, ref, &ARRAY_DATA(Ref, ref)[i]);
    }
    for (uint32_t i = 0; i < class->reference_count; i++) {
        check(verifier, ref, object_field(ref, class->reference_offsets[i]));
    }
    if (class->shape >= SHAPE_SOFT) check(verifier, ref, object_field(ref, layout.reference_referent));
}

void verify_heap(const char *when) {
    static Verifier verifier;
    if (verifier.seen == NULL) verifier.seen = pages_side_table(64);
    verifier.when = when;
    verifier.root_kind = "a root of a thread";
    for (Thread *thread = all_threads; thread != NULL; thread = thread->next) {
        roots_visit_thread(thread, check_root, &verifier);
    }
    verifier.root_kind = "a static field or constant";
    for (const Loader *loader = all_loaders; loader != NULL; loader = loader->next) {
        roots_visit_loader(loader, check_root, &verifier);
    }
    verifier.root_kind = "a global handle";
    roots_visit_global_handles(HANDLE_STRONG, check_root, &verifier);
    roots_visit_global_handles(HANDLE_WEAK, check_root, &verifier);
    for (size_t i = 0; i < verifier.found.count; i++) check_object(&verifier, verifier.found.items[i]);
    while (verifier.found.count > 0) verifier.seen[vector_pop(&verifier.found) / 64] = 0;
}

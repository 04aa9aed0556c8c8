#include "gc/verify.h"

#include <inttypes.h>

#include "gc/access.h"
#include "gc/graph.h"
#include "gc/trace.h"
#include "gc/walk.h"

static Graph before;
static Graph after;

static void describe_place(Text *text, Place place) {
    if (place.holder == 0) return text_add(text, "%s", place.root_kind);
    const Class *class = place.class;
    if (class_is_array(class) && place.offset != 0)
        text_add(text, "element %zu of ", (place.offset - class->instance_bytes) / sizeof(Ref));
    for (const Class *owner = class; owner != NULL; owner = owner->super) {
        for (const Field *field = owner->fields; field < owner->fields + owner->field_count; field++) {
            if (field->address == NULL && field->offset == place.offset)
                text_add(text, "field %s of ", field->name->text);
        }
    }
    text_add(text, "the %s at 0x%x", class->name->text, place.holder);
}

static _Noreturn void fail(const char *phase, Place place, const char *fault) {
    Text text = {0};
    describe_place(&text, place);
    fatal("heap verification failed at GC(%" PRIu64 "), %s: %s: %s", collection_number(), phase,
          text_string(&text), fault);
}

static const char *fault_in(Ref holder, const Ref *slot, bool collected) {
    Ref ref = *slot;
    if (ref * WORD_BYTES >= heap_address_bytes) return "it points outside the heap";
    if (block_kind(ref) == BLOCK_FREE || block_kind(ref) == BLOCK_CONDEMNED)
        return "it points into a free block";
    if (!class_id_is_valid(object_at(ref)->class_id)) return "what it points at has no class";
    bool is_large = object_bytes(class_of(ref), ref) > MAX_SMALL_OBJECT_BYTES;
    if (is_large != (block_kind(ref) == BLOCK_LARGE))
        return "the size of what it points at does not fit its space";
    return collector->check_edge != NULL ? collector->check_edge(holder, slot, collected) : NULL;
}

typedef struct Moment {
    const char *phase;
    bool collected;
} Moment;

static void check_edge(const Walk *walk, Ref holder, const Ref *slot) {
    const Moment *moment = walk->context;
    const char *fault = fault_in(holder, slot, moment->collected);
    if (fault != NULL)
        fail(moment->phase, holder != 0 ? place_in(holder, slot) : (Place){.root_kind = walk->root_kind},
             fault);
}

void verify_before(Collection *collection) {
    walk_heap(
        &(Walk){.visit_edge = check_edge, .context = &(Moment){"in the program, before collecting", false}});
    graph_record(&before, collection->effort < EFFORT_EMERGENCY, NULL);
    collection_end_phase(collection, PHASE_VERIFY);
}

// The objects are in the order that they were found, so the first that is lost has a holder that was kept.
void verify_traced(Collection *collection) {
    vector_each(node, &before.nodes) {
        if (trace_survivor(node->ref) != 0) continue;
        fail(node->first_seen.holder == 0 ? "in visiting the roots" : "in tracing", node->first_seen,
             "its object is reachable, and was not kept");
    }
    collection_end_phase(collection, PHASE_VERIFY);
}

static void fail_on_change(Place place, const char *fault) {
    fail("in moving objects", place, fault);
}

void verify_after(Collection *collection) {
    Moment moment = {"in moving or freeing objects", collection_is_complete(collection)};
    walk_heap(&(Walk){.visit_edge = check_edge, .context = &moment});
    graph_record(&after, collection->effort < EFFORT_EMERGENCY, &(Comparison){&before, fail_on_change});
    collection_end_phase(collection, PHASE_VERIFY);
}

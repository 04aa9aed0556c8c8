// Tracing: finding every object that the roots reach.
//
// The framework knows the roots, the layout of objects, and what the kinds of reference mean. A collector
// supplies one thing, a slot visitor, which keeps the object that a slot refers to: it marks or moves the
// object, calls `trace_push` the first time, and updates the slot. The loop is a template, inlined into
// each collector along with its visitor, so that following an edge makes no call.
#pragma once

#include "core/model/loader.h"
#include "gc/collection.h"
#include "gc/marks.h"

typedef VECTOR(Ref) RefList;
typedef struct Tracer Tracer;

// It must do no harm to visit a slot twice, or one that holds null.
typedef void SlotVisitor(Tracer *tracer, Ref *slot);

struct Tracer {
    Collection *collection;
    SlotVisitor *visit;
    void (*drain)(Tracer *tracer);
    RefList work;                          // Objects found and not yet scanned.
    size_t bytes;                          // The size of those scanned.
    VECTOR(Loader *) loaders;              // Loaders found and not yet scanned.
    RefList references[SHAPE_PHANTOM + 1]; // By shape, Reference objects whose referents were not followed.
};

// Defines `name_visit` and `name_drain` from an always-inlined slot visitor.
#define DEFINE_TRACE(name, visitor)                       \
    static void name##_visit(Tracer *tracer, Ref *slot) { \
        visitor(tracer, slot);                            \
    }                                                     \
    static void name##_drain(Tracer *tracer) {            \
        trace_drain(tracer, visitor);                     \
    }

// A tracer that will use the functions that DEFINE_TRACE(name, ...) defined.
#define TRACE_BEGIN(name, collection) trace_begin(collection, name##_visit, name##_drain)
Tracer *trace_begin(Collection *collection, SlotVisitor *visit, void (*drain)(Tracer *tracer));

// Traces from the roots and from whatever has been visited already. Then it settles java.lang.ref, weak
// handles, and the unloading of classes. Afterwards every object that has not been kept is garbage.
void trace_heap(Tracer *tracer);

// Where an object is now, or 0 if the trace has not kept it.
Ref trace_survivor(Ref ref);

// Deals with what is special in a mirror, a class loader, a Reference or an instance of a class that can
// be unloaded.
void trace_special(Tracer *tracer, Ref ref, const Class *class);

ALWAYS_INLINE void trace_push(Tracer *tracer, Ref ref) {
    vector_push(&tracer->work, ref);
}

// The slot visitor's part for an object that stays where it is.
ALWAYS_INLINE bool trace_mark(Tracer *tracer, Ref ref) {
    if (is_marked(ref)) return false;
    set_mark(ref);
    __builtin_prefetch(object_at(ref));
    trace_push(tracer, ref);
    return true;
}

// The class of an object that may have been forwarded.
ALWAYS_INLINE const Class *traced_class(Ref ref) {
    return class_in(heap_base, object_at(ref)->class_id & ~(ClassId)FORWARDED);
}

ALWAYS_INLINE void trace_object(Tracer *tracer, Ref ref, SlotVisitor *visit) {
    const Class *class = traced_class(ref);
    tracer->bytes += object_bytes(class, ref);
    if (class->shape == SHAPE_REFERENCE_ARRAY) {
        Ref *first = ARRAY_DATA(Ref, ref);
        for (Ref *slot = first, *end = first + array_length(ref); slot < end; slot++) visit(tracer, slot);
    } else {
        char *object = (char *)object_at(ref);
        const uint32_t *offsets = class->reference_offsets;
        for (uint32_t i = class->reference_count; i-- > 0;) visit(tracer, (Ref *)(object + offsets[i]));
    }
    if (unlikely(class->shape >= SHAPE_MIRROR || class->unloadable)) trace_special(tracer, ref, class);
}

ALWAYS_INLINE void trace_drain(Tracer *tracer, SlotVisitor *visit) {
    while (tracer->work.count > 0) trace_object(tracer, vector_pop(&tracer->work), visit);
}

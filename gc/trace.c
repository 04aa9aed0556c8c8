#include "gc/trace.h"

#include "gc/heap.h"
#include "gc/references.h"
#include "gc/roots.h"
#include "threads/thread_list.h"

// Its lists keep their memory from one collection to the next.
static Tracer the_tracer;

Tracer *trace_begin(Collection *collection, SlotVisitor *visit, void (*drain)(Tracer *tracer)) {
    collection_end_phase(collection, PHASE_PREPARE);
    Tracer *tracer = &the_tracer;
    tracer->collection = collection;
    tracer->visit = visit;
    tracer->drain = drain;
    tracer->bytes = 0;
    return tracer;
}

Ref trace_survivor(Ref ref) {
    BlockKind kind = block_kind(ref);
    if (kind == BLOCK_COPIED) return ref;
    if (kind < BLOCK_CONDEMNED_FRESH) return is_marked(ref) ? ref : 0;
    const Object *object = object_at(ref);
    return (object->class_id & FORWARDED) != 0 ? load_relaxed(&object->state) : 0;
}

static void reach_loader(Tracer *tracer, Loader *loader) {
    if (loader == NULL || loader->reached) return;
    loader->reached = true;
    vector_push(&tracer->loaders, loader);
}

void trace_special(Tracer *tracer, Ref ref, const Class *class) {
    reach_loader(tracer, class->owner);
    if (class->shape == SHAPE_MIRROR) {
        const Class *mirrored = class_of_mirror(ref);
        if (mirrored != NULL) reach_loader(tracer, mirrored->owner);
    } else if (class->shape == SHAPE_LOADER) {
        reach_loader(tracer, *(Loader **)object_field(ref, layout.loader_record));
    } else if (class->shape >= SHAPE_SOFT) {
        references_discover(tracer, ref, class->shape);
    }
}

static void visit_root(void *context, Ref *root) {
    Tracer *tracer = context;
    tracer->visit(tracer, root);
}

static void visit_loaders(Tracer *tracer) {
    while (tracer->loaders.count > 0) roots_visit_loader(vector_pop(&tracer->loaders), visit_root, tracer);
}

static void visit_roots(Tracer *tracer) {
    for (Loader *loader = all_loaders; loader != NULL; loader = loader->next) {
        loader->reached = false;
        // Only a full trace can show that nothing reaches a loader.
        if (!tracer->collection->full || !loader->unloadable || loader->holds > 0)
            reach_loader(tracer, loader);
    }
    visit_loaders(tracer);
    for (Thread *thread = all_threads; thread != NULL; thread = thread->next) {
        roots_visit_thread(thread, visit_root, tracer);
    }
    roots_visit_global_handles(HANDLE_STRONG, visit_root, tracer);
}

static void finish_closure(Tracer *tracer) {
    do {
        visit_loaders(tracer);
        tracer->drain(tracer);
    } while (tracer->loaders.count > 0);
}

static void update_weak_root(void *context, Ref *root) {
    (void)context;
    *root = trace_survivor(*root);
}

void trace_heap(Tracer *tracer) {
    Collection *collection = tracer->collection;
    visit_roots(tracer);
    collection_end_phase(collection, PHASE_ROOTS);
    finish_closure(tracer);
    collection_end_phase(collection, PHASE_TRACE);

    // The order is that of the java.lang.ref package: weak references are cleared before finalizers bring
    // objects back, and phantom references, like JNI's weak ones, only afterwards.
    references_clear_dead(tracer, SHAPE_SOFT);
    references_clear_dead(tracer, SHAPE_WEAK);
    references_revive_finalizable(tracer);
    finish_closure(tracer);
    for (Shape shape = SHAPE_SOFT; shape <= SHAPE_PHANTOM; shape++) references_clear_dead(tracer, shape);
    roots_visit_global_handles(HANDLE_WEAK, update_weak_root, NULL);
    if (collection->full) heap_classes_unloaded += loaders_free_unreached();
    collection->bytes_after += tracer->bytes;
    collection_end_phase(collection, PHASE_REFERENCES);
}

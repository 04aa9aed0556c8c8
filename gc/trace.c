#include "gc/trace.h"

#include "core/base/options.h"
#include "gc/heap.h"
#include "gc/references.h"
#include "gc/roots.h"
#include "gc/verify.h"
#include "threads/thread_list.h"

static const Trace *current;
static void (*current_task)(Tracer *tracer, size_t number);
static RefList saved_roots;
static _Atomic size_t published_words;

// The program may be storing to the slot, so it is read once. A new object's mark is no older than the store.
ALWAYS_INLINE void mark_slot(Tracer *tracer, Ref *slot) {
    Ref ref = __atomic_load_n(slot, __ATOMIC_CONSUME);
    if (ref != 0) trace_mark(tracer, ref);
}

DEFINE_TRACE(marking, mark_slot, NULL);

const Trace *trace_marking(void) {
    return &marking;
}

Tracer *trace_begin(Collection *collection, const Trace *trace) {
    current = trace;
    published_words = 0;
    workers_begin();
    each_tracer(tracer) {
        tracer->bump = tracer->hole = tracer->overflow = (Buffer){0};
        memset(tracer->tallies, 0, sizeof tracer->tallies);
    }
    for (Loader *loader = all_loaders; loader != NULL; loader = loader->next) {
        store_relaxed(&loader->reached, false);
        loader->saved_roots[0] = loader->saved_roots[1] = 0;
    }
    collection_end_phase(collection, PHASE_PREPARE);
    return worker_tracer(0);
}

void trace_visit(Tracer *tracer, Ref *slot) {
    current->visit(tracer, slot);
}

Ref trace_survivor(Ref ref) {
    BlockKind kind = block_kind(ref);
    if (kind == BLOCK_BUMP || is_marked(ref)) return ref;
    const Object *object = object_at(ref);
    return kind == BLOCK_CONDEMNED && (object->class_id & FORWARDED) != 0 ? load_relaxed(&object->state) : 0;
}

static void visit_root(void *tracer, Ref *root) {
    current->visit(tracer, root);
}

static void reach_loader(Tracer *tracer, Loader *loader) {
    if (loader == NULL || load_relaxed(&loader->reached) || atomic_exchange(&loader->reached, true)) return;
    if (!barrier_snapshot_active) return roots_visit_loader(loader, visit_root, tracer);
    for (size_t i = loader->saved_roots[0]; i < loader->saved_roots[1]; i++)
        current->visit(tracer, &saved_roots.items[i]);
}

static void save_root(void *context, Ref *root) {
    (void)context;
    vector_push(&saved_roots, *root);
}

void trace_save_loader_roots(void) {
    saved_roots.count = 0;
    for (Loader *loader = all_loaders; loader != NULL; loader = loader->next) {
        if (loader->reached) continue;
        loader->saved_roots[0] = saved_roots.count;
        roots_visit_loader(loader, save_root, NULL);
        loader->saved_roots[1] = saved_roots.count;
    }
}

void trace_special(Tracer *tracer, Ref ref, const Class *class) {
    for (uint32_t i = 0; class->instance_bytes > MAPPED_BYTES && i < class->reference_count; i++) {
        uint32_t offset = class->reference_offsets[i];
        if (offset >= MAPPED_BYTES) current->visit(tracer, object_field(ref, offset));
    }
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

void trace_add_tasks(Tracer *tracer, size_t count, void (*task)(Tracer *tracer, size_t number)) {
    current_task = task;
    while (count > 0) *tracer->top++ = (Work)--count << 2 | WORK_TASK;
}

void trace_run_task(Tracer *tracer, Work work) {
    workers_share(tracer);
    current_task(tracer, work >> 2);
}

void trace_end_round(Tracer *tracer) {
    if (barrier_snapshot_active && tracer->words >= BLOCK_WORDS) {
        published_words += tracer->words;
        tracer->words = 0;
    }
    workers_share(tracer);
}

size_t trace_progress(void) {
    return published_words * WORD_BYTES;
}

void trace_roots(Collection *collection) {
    Tracer *tracer = worker_tracer(0);
    references_begin(collection->effort == EFFORT_EMERGENCY);
    for (Loader *loader = all_loaders; loader != NULL; loader = loader->next) {
        // Only a trace of the whole heap can show that nothing reaches a loader.
        if (collection_is_young(collection) || !loader->unloadable || loader->holds > 0)
            store_relaxed(&loader->reached, true);
        if (load_relaxed(&loader->reached)) roots_visit_loader(loader, visit_root, tracer);
    }
    for (Thread *thread = all_threads; thread != NULL; thread = thread->next) {
        roots_visit_thread(thread, visit_root, tracer);
    }
    roots_visit_global_handles(HANDLE_STRONG, visit_root, tracer);
    collection_end_phase(collection, PHASE_ROOTS);
}

void trace_closure(void) {
    workers_drain(current->drain);
}

static void update_weak_root(void *context, Ref *root) {
    (void)context;
    *root = trace_survivor(*root);
}

static void add_up(Collection *collection) {
    size_t words = published_words;
    size_t blocks = block_index(blocks_end);
    each_tracer(tracer) {
        words += tracer->words;
        tracer->words = 0;
        uint32_t *restrict totals = block_live_words;
        const uint32_t *restrict own = tracer->live_words;
        for (size_t block = 0; block < blocks; block++) totals[block] += own[block];
        memset(tracer->live_words, 0, blocks * sizeof(uint32_t));
    }
    collection->bytes_after += words * WORD_BYTES;
    collection->workers = workers_end();
}

void trace_end(Collection *collection) {
    trace_closure();
    collection_end_phase(collection, PHASE_TRACE);
    if (options.verify_heap) verify_traced(collection);

    // The order is that of the java.lang.ref package: weak references are cleared before finalizers bring
    // objects back, and phantom references, like JNI's weak ones, only afterwards.
    references_clear_dead(SHAPE_SOFT);
    references_clear_dead(SHAPE_WEAK);
    references_revive_finalizable();
    for (Shape shape = SHAPE_SOFT; shape <= SHAPE_PHANTOM; shape++) references_clear_dead(shape);
    roots_visit_global_handles(HANDLE_WEAK, update_weak_root, NULL);
    if (!collection_is_young(collection)) heap_classes_unloaded += loaders_free_unreached();
    add_up(collection);
    collection_end_phase(collection, PHASE_REFERENCES);
}

void trace_heap(Collection *collection, const Trace *trace) {
    trace_begin(collection, trace);
    trace_roots(collection);
    trace_end(collection);
}

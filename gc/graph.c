#include "gc/graph.h"

#include "gc/pages.h"
#include "gc/references.h"
#include "gc/roots.h"
#include "threads/thread_list.h"

typedef struct Recorder {
    Graph *graph;
    const Comparison *comparison;
    bool soft_is_strong;
    const char *root_kind;
    RefList weak_holders; // References whose referents are not followed.
} Recorder;

static uint32_t *numbers; // For each word of the heap, the number of the object there, from 1.
static uint64_t walks;

ALWAYS_INLINE void note(Recorder *recorder, uint32_t value, Place place, const char *difference) {
    const Comparison *comparison = recorder->comparison;
    size_t index = recorder->graph->record.count;
    vector_push(&recorder->graph->record, value);
    if (comparison == NULL) return;
    if (index >= comparison->original->record.count || comparison->original->record.items[index] != value)
        comparison->on_difference(place, difference);
}

ALWAYS_INLINE void follow(Recorder *recorder, Ref ref, Place place) {
    if (ref != 0 && numbers[ref] == 0) {
        vector_push(&recorder->graph->nodes, (Node){ref, place});
        numbers[ref] = (uint32_t)recorder->graph->nodes.count;
    }
    note(recorder, numbers[ref], place, "it no longer refers to the same object");
}

static void follow_root(void *context, Ref *root) {
    Recorder *recorder = context;
    if (root != references_pending_root()) follow(recorder, *root, (Place){.root_kind = recorder->root_kind});
}

static void follow_loader(Recorder *recorder, Loader *loader) {
    if (loader == NULL || loader->verified == walks) return;
    loader->verified = walks;
    recorder->root_kind = "a static field or constant";
    roots_visit_loader(loader, follow_root, recorder);
}

// Native code may be writing to a pinned array at this moment.
static bool is_pinned(Ref array) {
    for (const Thread *thread = all_threads; thread != NULL; thread = thread->next) {
        vector_each(pinned, &thread->pinned) {
            if (*pinned == array) return true;
        }
    }
    return false;
}

static uint32_t weigh(const Ref *object, size_t index) {
    return object[index] * (2 * (uint32_t)index + 1);
}

// Of all that is neither header nor reference.
static uint32_t checksum(Ref ref, const Class *class) {
    if (class->shape == SHAPE_REFERENCE_ARRAY || (class_is_array(class) && is_pinned(ref)))
        return (uint32_t)array_length(ref);
    const Ref *object = (const Ref *)object_at(ref);
    uint32_t sum = 0;
    for (size_t i = sizeof(Object) / sizeof(Ref), end = object_bytes(class, ref) / sizeof(Ref); i < end; i++)
        sum += weigh(object, i);
    for (uint32_t i = 0; i < class->reference_count; i++)
        sum -= weigh(object, class->reference_offsets[i] / sizeof(Ref));
    return class->shape >= SHAPE_SOFT ? sum - weigh(object, layout.reference_referent / sizeof(Ref)) : sum;
}

static void follow_slot(Recorder *recorder, Ref holder, const Ref *slot) {
    follow(recorder, *slot, place_in(holder, slot));
}

static void scan(Recorder *recorder, Node node) {
    Ref ref = node.ref;
    const Class *class = class_of(ref);
    note(recorder, class->id, node.first_seen, "it now refers to an object of another class");
    note(recorder, object_at(ref)->state >> STATE_HASH_SHIFT, node.first_seen,
         "its object has another identity hash");
    note(recorder, checksum(ref, class), node.first_seen, "its object has other contents");
    if (class->shape == SHAPE_REFERENCE_ARRAY) {
        for (int32_t i = 0; i < array_length(ref); i++) follow_slot(recorder, ref, &ARRAY_DATA(Ref, ref)[i]);
    }
    for (uint32_t i = 0; i < class->reference_count; i++) {
        uint32_t offset = class->reference_offsets[i];
        bool is_collectors = class->shape >= SHAPE_SOFT &&
                             (offset == layout.reference_next || offset == layout.reference_discovered);
        if (!is_collectors) follow_slot(recorder, ref, object_field(ref, offset));
    }
    follow_loader(recorder, class->owner);
    if (class->shape == SHAPE_MIRROR && class_of_mirror(ref) != NULL)
        follow_loader(recorder, class_of_mirror(ref)->owner);
    if (class->shape == SHAPE_LOADER)
        follow_loader(recorder, *(Loader **)object_field(ref, layout.loader_record));
    if (class->shape == SHAPE_SOFT && recorder->soft_is_strong) {
        follow_slot(recorder, ref, object_field(ref, layout.reference_referent));
    } else if (class->shape >= SHAPE_SOFT) {
        vector_push(&recorder->weak_holders, ref);
    }
}

// What refers weakly to a strongly reachable object must go on doing so.
static const char WEAK_DIFFERENCE[] = "it has lost a referent that is strongly reachable";

static void note_weak_root(void *recorder, Ref *root) {
    if (numbers[*root] != 0)
        note(recorder, numbers[*root], (Place){.root_kind = "a weak handle"}, WEAK_DIFFERENCE);
}

void graph_record(Graph *graph, bool soft_is_strong, const Comparison *comparison) {
    if (numbers == NULL) numbers = memory_reserve(heap_address_bytes / WORD_BYTES * sizeof(uint32_t), 0);
    if (numbers == NULL) refuse("cannot reserve address space for -XX:+VerifyHeap");
    Recorder recorder = {graph, comparison, soft_is_strong, .root_kind = "a root of a thread"};
    graph->nodes.count = graph->record.count = 0;
    walks++;
    for (Thread *thread = all_threads; thread != NULL; thread = thread->next)
        roots_visit_thread(thread, follow_root, &recorder);
    recorder.root_kind = "a global handle";
    roots_visit_global_handles(HANDLE_STRONG, follow_root, &recorder);
    for (Loader *loader = all_loaders; loader != NULL; loader = loader->next) {
        if (!loader->unloadable || loader->holds > 0) follow_loader(&recorder, loader);
    }
    for (size_t i = 0; i < graph->nodes.count; i++) scan(&recorder, graph->nodes.items[i]);

    vector_each(holder, &recorder.weak_holders) {
        const Ref *referent = object_field(*holder, layout.reference_referent);
        note(&recorder, numbers[*referent], place_in(*holder, referent), WEAK_DIFFERENCE);
    }
    roots_visit_global_handles(HANDLE_WEAK, note_weak_root, &recorder);
    note(&recorder, 0, (Place){.root_kind = "a weak handle"}, WEAK_DIFFERENCE);
    vector_free(&recorder.weak_holders);
    vector_each(node, &graph->nodes) numbers[node->ref] = 0;
}

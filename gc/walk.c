#include "gc/walk.h"

#include "gc/pages.h"
#include "gc/roots.h"
#include "threads/thread_list.h"

static uint64_t *seen; // A bit for each word of the heap.
static VECTOR(Ref) found;

static void follow(const Walk *walk, Ref holder, const Ref *slot) {
    Ref ref = *slot;
    if (ref == 0) return;
    if (walk->visit_edge != NULL) walk->visit_edge(walk, holder, slot);
    uint64_t bit = UINT64_C(1) << ref % 64;
    if ((seen[ref / 64] & bit) != 0) return;
    seen[ref / 64] |= bit;
    vector_push(&found, ref);
}

static void follow_root(void *walk, Ref *root) {
    follow(walk, 0, root);
}

static void scan(const Walk *walk, Ref ref) {
    if (walk->visit_object != NULL) walk->visit_object(walk, ref);
    const Class *class = class_of(ref);
    if (class->shape == SHAPE_REFERENCE_ARRAY) {
        for (int32_t i = 0; i < array_length(ref); i++) follow(walk, ref, &ARRAY_DATA(Ref, ref)[i]);
    }
    for (uint32_t i = 0; i < class->reference_count; i++) {
        follow(walk, ref, object_field(ref, class->reference_offsets[i]));
    }
    if (class->shape >= SHAPE_SOFT) follow(walk, ref, object_field(ref, layout.reference_referent));
}

void walk_heap(Walk *walk) {
    if (seen == NULL) seen = pages_side_table(64);
    walk->root_kind = "a root of a thread";
    for (Thread *thread = all_threads; thread != NULL; thread = thread->next) {
        roots_visit_thread(thread, follow_root, walk);
    }
    walk->root_kind = "a static field or constant";
    for (const Loader *loader = all_loaders; loader != NULL; loader = loader->next) {
        roots_visit_loader(loader, follow_root, walk);
    }
    walk->root_kind = "a global handle";
    roots_visit_global_handles(HANDLE_STRONG, follow_root, walk);
    roots_visit_global_handles(HANDLE_WEAK, follow_root, walk);
    for (size_t i = 0; i < found.count; i++) scan(walk, found.items[i]);
    while (found.count > 0) seen[vector_pop(&found) / 64] = 0;
}

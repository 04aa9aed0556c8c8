#include "gc/evacuate.h"

#include "threads/thread_list.h"

typedef struct Stayer {
    Ref ref;
    uint32_t state; // What the forwarding reference displaced.
} Stayer;

static VECTOR(Stayer) stayers;

Ref evacuate_stay(Tracer *tracer, Ref ref) {
    Object *object = object_at(ref);
    vector_push(&stayers, (Stayer){ref, load_relaxed(&object->state)});
    object->class_id |= FORWARDED;
    store_relaxed(&object->state, ref);
    trace_push(tracer, ref);
    return ref;
}

void evacuate_begin(Tracer *tracer) {
    for (const Thread *thread = all_threads; thread != NULL; thread = thread->next) {
        vector_each(pinned, &thread->pinned) {
            if (block_kind(*pinned) >= BLOCK_CONDEMNED_FRESH && trace_survivor(*pinned) == 0) {
                evacuate_stay(tracer, *pinned);
            }
        }
    }
}

void evacuate_end(void (*adopt)(Ref ref)) {
    vector_each(stayer, &stayers) {
        Object *object = object_at(stayer->ref);
        object->class_id &= ~(ClassId)FORWARDED;
        store_relaxed(&object->state, stayer->state);
        adopt(stayer->ref);
    }
    vector_free(&stayers);
    for (Ref block = BLOCK_WORDS; block < blocks_end; block += BLOCK_WORDS) {
        if (block_kind(block) >= BLOCK_CONDEMNED_FRESH) pages_free(block, BLOCK_BYTES);
    }
}

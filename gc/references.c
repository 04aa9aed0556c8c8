#include "gc/references.h"

#include "core/base/os.h"
#include "gc/roots.h"
#include "threads/safepoint.h"

static Handle pending;
static _Atomic uint32_t announcements;

void references_start(void) {
    pending = global_handle_new(HANDLE_STRONG, 0);
}

static Ref *referent_of(Ref reference) {
    return object_field(reference, layout.reference_referent);
}

static Ref *next_of(Ref reference) {
    return object_field(reference, layout.reference_next);
}

void references_discover(Tracer *tracer, Ref reference, Shape shape) {
    Ref *referent = referent_of(reference);
    if (*referent == 0) return;
    // Soft references are strong until memory runs out. So is a FinalReference once it has been queued,
    // for the finalizer has yet to run.
    bool strong = (shape == SHAPE_SOFT && tracer->collection->effort < EFFORT_EMERGENCY) ||
                  (shape == SHAPE_FINAL && *next_of(reference) != 0);
    if (strong) {
        tracer->visit(tracer, referent);
    } else {
        vector_push(&tracer->references[shape], reference);
    }
}

// A store by the collector. Visiting the place lets a generational collector remember it.
static void store(Tracer *tracer, Ref *place, Ref value) {
    *place = value;
    tracer->visit(tracer, place);
}

static void make_pending(Tracer *tracer, Ref reference) {
    store(tracer, object_field(reference, layout.reference_discovered), *pending);
    *pending = reference;
}

void references_clear_dead(Tracer *tracer, Shape shape) {
    RefList *list = &tracer->references[shape];
    while (list->count > 0) {
        Ref reference = vector_pop(list);
        Ref survivor = trace_survivor(*referent_of(reference));
        store(tracer, referent_of(reference), survivor);
        if (survivor == 0) make_pending(tracer, reference);
    }
}

// Every FinalReference is on a list that the roots reach, so reviving objects discovers no more of them.
void references_revive_finalizable(Tracer *tracer) {
    RefList *list = &tracer->references[SHAPE_FINAL];
    vector_each(reference, list) {
        if (trace_survivor(*referent_of(*reference)) != 0) continue;
        store(tracer, next_of(*reference), *reference);
        make_pending(tracer, *reference);
    }
    while (list->count > 0) tracer->visit(tracer, referent_of(vector_pop(list)));
}

bool references_are_pending(void) {
    return __atomic_load_n(pending, __ATOMIC_ACQUIRE) != 0;
}

void references_announce(void) {
    if (!references_are_pending()) return;
    announcements++;
    futex_wake_all(&announcements);
}

Ref references_take_pending(void) {
    return __atomic_exchange_n(pending, 0, __ATOMIC_ACQ_REL);
}

void references_await_pending(Thread *thread) {
    for (uint32_t seen = announcements; !references_are_pending(); seen = announcements) {
        thread_leave_java(thread, THREAD_BLOCKED);
        futex_wait(&announcements, seen, NO_DEADLINE);
        thread_enter_java(thread);
    }
}

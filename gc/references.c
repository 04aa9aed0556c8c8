#include "gc/references.h"

#include "core/base/os.h"
#include "gc/access.h"
#include "gc/roots.h"
#include "threads/safepoint.h"

static Handle pending;
static bool clears_soft;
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

void references_begin(bool clear_soft) {
    clears_soft = clear_soft;
}

void references_discover(Tracer *tracer, Ref reference, Shape shape) {
    // Under concurrent marking the program may be clearing or queuing it.
    if (__atomic_load_n(referent_of(reference), __ATOMIC_RELAXED) == 0) return;
    // Soft references are strong until memory runs out. So is a FinalReference once it has been queued,
    // for the finalizer has yet to run.
    if ((shape == SHAPE_SOFT && !clears_soft) ||
        (shape == SHAPE_FINAL && __atomic_load_n(next_of(reference), __ATOMIC_RELAXED) != 0)) {
        trace_visit(tracer, referent_of(reference));
    } else {
        vector_push(&tracer->references[shape], reference);
    }
}

static void make_pending(Ref reference) {
    field_set(reference, layout.reference_discovered, *pending);
    *pending = reference;
}

// If the program ran during the trace, it may have cleared the Reference since it was discovered.
static bool has_dead_referent(Ref reference) {
    return *referent_of(reference) != 0 && trace_survivor(*referent_of(reference)) == 0;
}

void references_clear_dead(Shape shape) {
    each_tracer(tracer) {
        RefList *list = &tracer->references[shape];
        while (list->count > 0) {
            Ref reference = vector_pop(list);
            if (has_dead_referent(reference)) make_pending(reference);
            Ref survivor = trace_survivor(*referent_of(reference));
            if (survivor != *referent_of(reference))
                field_set(reference, layout.reference_referent, survivor);
        }
    }
}

// Every FinalReference is on a list that the roots reach, so reviving objects discovers no more of them.
void references_revive_finalizable(void) {
    RefList found = {0};
    each_tracer(tracer) {
        vector_append(&found, &tracer->references[SHAPE_FINAL]);
        tracer->references[SHAPE_FINAL].count = 0;
    }
    vector_each(reference, &found) {
        if (!has_dead_referent(*reference)) continue;
        field_set(*reference, layout.reference_next, *reference);
        make_pending(*reference);
    }
    vector_each(reference, &found) trace_visit(worker_tracer(0), referent_of(*reference));
    vector_free(&found);
    trace_closure();
}

const Ref *references_pending_root(void) {
    return pending;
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

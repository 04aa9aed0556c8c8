// Tracing: finding every object that the roots reach.
//
// The framework knows the roots, the layout of objects, and what the kinds of reference mean. A collector
// supplies a slot visitor, which decides what becomes of the object that a slot refers to: `trace_mark` keeps
// it where it is, and `trace_defer` hands the slot to the collector's mover, which copies the object and
// updates the slot. The loop is a template, inlined into each collector along with those two, so that
// following an edge makes no call. Every worker runs it at once.
//
// Tracing is bound by cache misses. So a visitor does not touch the object, and the loop prefetches each
// object a few steps before it is needed.
#pragma once

#include "gc/marks.h"
#include "gc/ownership.h"

// An object that is to be scanned now, or none if `class` is NULL.
typedef struct Found {
    Ref ref;
    const Class *class;
} Found;

// Both may be given a slot twice, and a visitor one that holds null.
typedef void SlotVisitor(Tracer *tracer, Ref *slot);
typedef Found Mover(Tracer *tracer, Ref *slot);

typedef struct Trace {
    SlotVisitor *visit;
    Drain *drain;
} Trace;

// Defines a Trace from an always-inlined slot visitor and mover. The mover is NULL if nothing moves.
#define DEFINE_TRACE(name, visitor, mover)                \
    static void name##_visit(Tracer *tracer, Ref *slot) { \
        visitor(tracer, slot);                            \
    }                                                     \
    static void name##_drain(Tracer *restrict tracer) {   \
        trace_drain(tracer, visitor, mover);              \
    }                                                     \
    static const Trace name = {name##_visit, name##_drain}

// Traces from the roots. Then it settles java.lang.ref, weak handles, and the unloading of classes.
// Afterwards every object that has not been kept is garbage.
void trace_heap(Collection *collection, const Trace *trace);
// The trace that marks every object where it lies.
const Trace *trace_marking(void);

// `trace_heap` is these three in turn. A collector may add work of its own after the first.
Tracer *trace_begin(Collection *collection, const Trace *trace);
void trace_roots(Collection *collection);
void trace_end(Collection *collection);

// Scans all that has been found, and all that it leads to.
void trace_closure(void);
// Calls the visitor of the trace in progress.
void trace_visit(Tracer *tracer, Ref *slot);
// Where an object is now, or 0 if the trace has not kept it.
Ref trace_survivor(Ref ref);

// For a trace that goes on while the program runs. Roots have no barrier, so this saves those of the loaders
// that have not been reached yet, to be traced if they are. Call it after `trace_roots`.
void trace_save_loader_roots(void);
// Roughly how many bytes such a trace has kept so far. Any thread may ask.
size_t trace_progress(void);

// An item of work is the address of a slot to give to the mover, or else has one of these in its low bits.
enum { WORK_OBJECT = 1, WORK_SLICE = 2, WORK_TASK = 3, WORK_TAG = 3 };
// A long array of references is scanned in slices, which workers can share.
enum { SLICE_LENGTH = 256 };

// Adds `count` items of the collector's own, each of which calls `task` with its number on some worker.
// A trace may have one such function.
void trace_add_tasks(Tracer *tracer, size_t count, void (*task)(Tracer *tracer, size_t number));

ALWAYS_INLINE Work work_on(Ref ref, uint32_t low_bits) {
    return (Work)ref << 32 | low_bits;
}

// Keeps an object where it is. Returns true for the one call that marks it.
ALWAYS_INLINE bool trace_mark(Tracer *tracer, Ref ref) {
    if (is_marked(ref)) return false;
    if (owns_block_of(tracer, ref)) {
        set_mark(ref);
    } else if (!set_mark_atomically(ref)) {
        return false;
    }
    *tracer->top++ = work_on(ref, WORK_OBJECT);
    return true;
}

ALWAYS_INLINE void trace_defer(Tracer *tracer, Ref *slot) {
    *tracer->top++ = (Work)slot;
}

// The same as `object_bytes`, in words and without a branch. What follows an instance is harmless to read.
ALWAYS_INLINE uint32_t object_words(const Class *class, const Object *object) {
    bool is_skipped = UNDER_THREAD_SANITIZER && class->length_mask == 0;
    size_t length = is_skipped ? 0 : (uint32_t)((const Array *)object)->length & class->length_mask;
    return (uint32_t)((class->instance_bytes + (length << class->element_shift) + WORD_BYTES - 1) /
                      WORD_BYTES);
}

// Counts an object that has been marked.
ALWAYS_INLINE void trace_count_marked(Tracer *tracer, Ref ref, uint32_t words) {
    tracer->words += words;
    if (likely(words <= MAX_SMALL_OBJECT_BYTES / WORD_BYTES)) tracer->live_words[block_index(ref)] += words;
}

// The parts of the loop that are out of line.
void trace_special(Tracer *tracer, Ref ref, const Class *class);
void trace_run_task(Tracer *tracer, Work work);
void trace_end_round(Tracer *tracer);

ALWAYS_INLINE void trace_slice(Tracer *tracer, Array *array, size_t first, SlotVisitor *visit) {
    Ref *elements = (Ref *)(array + 1);
    for (size_t i = MIN(first + SLICE_LENGTH, (size_t)array->length); i-- > first;)
        visit(tracer, &elements[i]);
}

ALWAYS_INLINE void trace_object(Tracer *tracer, char *heap, Found found, SlotVisitor *visit) {
    const Class *class = found.class;
    Object *object = object_in(heap, found.ref);
    for (uint64_t map = class->reference_map; map != 0; map &= map - 1)
        visit(tracer, (Ref *)object + __builtin_ctzl(map));
    if (likely(class->is_mapped)) return;
    if (class->shape == SHAPE_REFERENCE_ARRAY) {
        Array *array = (Array *)object;
        for (uint32_t first = SLICE_LENGTH; first < (uint32_t)array->length; first += SLICE_LENGTH)
            *tracer->top++ = work_on(found.ref, first | WORK_SLICE);
        trace_slice(tracer, array, 0, visit);
    }
    bool has_more = class->shape >= SHAPE_MIRROR || class->instance_bytes > MAPPED_BYTES;
    if (has_more || (class->unloadable && !load_relaxed(&class->owner->reached)))
        trace_special(tracer, found.ref, class);
}

ALWAYS_INLINE void trace_step(Tracer *tracer, char *heap, Work work, SlotVisitor *visit, Mover *move) {
    Ref ref = (Ref)(work >> 32);
    if (move != NULL && (work & WORK_TAG) == 0) {
        Found found = move(tracer, (Ref *)work);
        if (found.class != NULL) trace_object(tracer, heap, found, visit);
    } else if (likely((uint32_t)work == WORK_OBJECT)) {
        const Class *class = class_in(heap, object_in(heap, ref)->class_id);
        trace_count_marked(tracer, ref, object_words(class, object_in(heap, ref)));
        trace_object(tracer, heap, (Found){ref, class}, visit);
    } else if ((work & WORK_TAG) == WORK_SLICE) {
        trace_slice(tracer, (Array *)object_in(heap, ref), (uint32_t)work - WORK_SLICE, visit);
    } else {
        trace_run_task(tracer, work);
    }
}

// Items go from the stack through a short queue, and their objects are prefetched as they enter it.
ALWAYS_INLINE void trace_drain(Tracer *tracer, SlotVisitor *visit, Mover *move) {
    enum { QUEUE = 64, ROUND = 256 };
    // The longer the queue, the further apart a mover puts objects that belong together.
    const size_t depth = move != NULL ? QUEUE / 4 : QUEUE;
    Work queue[QUEUE];
    char *heap = heap_base;
    for (size_t in = 0, out = 0;;) {
        while (in - out < depth && tracer->top > tracer->bottom) {
            Work work = *--tracer->top;
            Ref ref = move != NULL && (work & WORK_TAG) == 0 ? __atomic_load_n((Ref *)work, __ATOMIC_RELAXED)
                                                             : (Ref)(work >> 32);
            __builtin_prefetch(object_in(heap, ref));
            __builtin_prefetch(object_in(heap, ref) + 3);
            queue[in++ % QUEUE] = work;
        }
        if (in == out) return;
        trace_step(tracer, heap, queue[out++ % QUEUE], visit, move);
        if (unlikely(out % ROUND == 0)) trace_end_round(tracer);
    }
}

// What handlers work on, and the few things they do to it. A handler knows nothing of dispatch: it updates
// the Machine and returns. Each engine inlines the handlers, so the Machine is never in memory.
#pragma once

#include "core/model/thread.h"
#include "dispatch/ops/formats.h"
#include "dispatch/ops/opcodes.h"
#include "dispatch/slow_paths.h"

typedef struct Machine {
    const Instruction *pc;
    Slot *fp;
    Slot *slots; // Where the operands are: at `fp`, unless the JIT has them in registers.
    Thread *thread;
    char *heap;   // A copy of heap_base, so that it has a register.
    Slot *result; // Only in compiled code, where a return just leaves its value here.

    // These say how one handler ended. The compiler knows them on each path, so they take no register.
    bool went_on;        // It went straight on to the next instruction.
    uintptr_t head;      // If not 0, what to dispatch on in place of the head at `pc`.
    SlowPath *slow_path; // If not NULL, the engine must call it before going on.
} Machine;

#define HANDLER ALWAYS_INLINE void

ALWAYS_INLINE void go_to(Machine *m, const void *pc) {
    m->pc = pc;
    m->went_on = false;
}

ALWAYS_INLINE void go_on(Machine *m, const void *next) {
    m->pc = next;
    m->went_on = true;
}

// Goes on in another frame.
ALWAYS_INLINE void go_to_frame(Machine *m, Slot *fp, const void *pc) {
    m->fp = m->slots = fp;
    go_to(m, pc);
}

ALWAYS_INLINE Machine machine_at(Thread *thread, const Instruction *pc, Slot *fp) {
    return (Machine){.pc = pc, .fp = fp, .slots = fp, .thread = thread, .heap = heap_base};
}

// All that an engine needs in order to dispatch. The first empty `asm` has the compiler advance `pc` in place
// before the load, and the second keeps it from sharing one load among all the handlers.
ALWAYS_INLINE uintptr_t next_head(Machine *m) {
    __asm__("" : "+r"(m->pc));
    uintptr_t head = m->head != 0 ? m->head : load_acquire(&m->pc->head);
    __asm__ volatile("" : "+r"(head));
    return head;
}

// Makes the frame visible to stack walks and the collector.
ALWAYS_INLINE void publish(Machine *m) {
    m->thread->pc = m->pc;
    m->thread->fp = m->fp;
}

// Leaves the instruction to a slow path, before it has changed anything. The engine calls that, so that
// handlers make no calls of their own and need no stack frame.
ALWAYS_INLINE void slowly(Machine *m, SlowPath *path) {
    m->slow_path = path;
    m->went_on = false;
}

// The engine's part is in two halves, so that all its handlers can share the second.
ALWAYS_INLINE bool wants_slow_path(const Machine *m) {
    if (m->slow_path != NULL) m->thread->slow_path = m->slow_path;
    return m->slow_path != NULL;
}

ALWAYS_INLINE Machine take_slow_path(Machine *m) {
    publish(m);
    m->thread->slow_path(m->thread);
    return machine_at(m->thread, m->thread->pc, m->thread->fp);
}

ALWAYS_INLINE Object *object_of(const Machine *m, Ref ref) {
    return object_in(m->heap, ref);
}

ALWAYS_INLINE Class *class_of_object(const Machine *m, Ref ref) {
    return class_in(m->heap, object_of(m, ref)->class_id);
}

// What handlers work on, and the few things they do to it. A handler knows nothing of dispatch: it updates
// the Machine and returns. Each engine inlines the handlers, so the Machine is never in memory.
#pragma once

#include "core/model/thread.h"
#include "dispatch/ops/formats.h"
#include "dispatch/ops/opcodes.h"
#include "dispatch/slow_paths.h"

typedef struct Machine {
    const Instruction *pc;
    uintptr_t head; // The head of the instruction at `pc`: all that an engine needs to dispatch.
    Slot *fp;
    Thread *thread;
    char *heap; // A copy of heap_base, so that it has a register.
} Machine;

#define HANDLER ALWAYS_INLINE void

ALWAYS_INLINE void go_to(Machine *m, const void *pc) {
    m->pc = pc;
    m->head = load_acquire(&m->pc->head);
}

ALWAYS_INLINE Machine machine_at(Thread *thread, const Instruction *pc, Slot *fp) {
    Machine m = {.fp = fp, .thread = thread, .heap = heap_base};
    go_to(&m, pc);
    return m;
}

// Makes the frame visible to stack walks and the collector.
ALWAYS_INLINE void publish(Machine *m) {
    m->thread->pc = m->pc;
    m->thread->fp = m->fp;
}

// Leaves the instruction to a slow path, and goes on from wherever that says.
ALWAYS_INLINE void slowly(Machine *m, SlowPath *path) {
    publish(m);
    path(m->thread);
    m->fp = m->thread->fp;
    go_to(m, m->thread->pc);
}

ALWAYS_INLINE Object *object_of(const Machine *m, Ref ref) {
    return object_in(m->heap, ref);
}

ALWAYS_INLINE Class *class_of_object(const Machine *m, Ref ref) {
    return class_in(m->heap, object_of(m, ref)->class_id);
}

// Runs one entry of OPCODES. The label costs nothing, and names the handler for profilers and disassemblers.
// It claims to change `heap`, or the compiler would work out addresses from that in advance, and spill them.
#define RUN_HANDLER(machine, name, Format, handler, ...)         \
    __asm__ volatile("op_" #name ".%=:" : "+r"((machine).heap)); \
    handler(&(machine), (const Format *)(machine).pc __VA_OPT__(, ) __VA_ARGS__)

// The tail-call engine, with the submission's superinstructions in place of the VM's own. Only those are
// compiled here. For every other opcode the head is the one that the ordinary build has made.

#include "dispatch/dispatch.h"
#include "fused.h"

extern const Engine tail_call_engine;

// As in dispatch/engines/tail_call.c.
#define STEP(name) \
    __attribute__((preserve_none)) void name(const Instruction *pc, Slot *fp, Thread *thread, char *heap)
typedef STEP(Step);

#define X(name, ...)                                                                        \
    static STEP(step_##name) {                                                              \
        Machine m = {.pc = pc, .fp = fp, .slots = fp, .thread = thread, .heap = heap};      \
        fused_##name(&m);                                                                   \
        if (wants_slow_path(&m)) m = take_slow_path(&m);                                    \
        __attribute__((musttail)) return ((Step *)next_head(&m))(m.pc, m.fp, thread, heap); \
    }
SUPERINSTRUCTIONS(X)
#undef X

#define X(name, ...) step_##name,
static Step *const steps[] = {SUPERINSTRUCTIONS(X)};
#undef X

_Static_assert(COUNT_OF(steps) <= 2, "the assignment allows two superinstructions");

static uintptr_t fused_head(uint32_t opcode) {
    if (opcode >= OPCODE_COUNT) refuse("the engine of this assignment cannot poll at every instruction");
    uint32_t first = OPCODE_COUNT - COUNT_OF(steps);
    return opcode >= first ? (uintptr_t)steps[opcode - first] : tail_call_engine.head(opcode);
}

static void fused_run(Thread *thread, const Instruction *pc, Slot *fp) {
    tail_call_engine.run(thread, pc, fp);
}

static const Engine fused_engine = {
    .name = "fused",
    .summary = "tail calls, with your superinstructions",
    .head = fused_head,
    .run = fused_run,
};

const Engine *const engines[] = {&fused_engine, NULL};

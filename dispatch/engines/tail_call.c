// Tail calls: each handler is a function, the head of an instruction is that function's address, and each
// ends by calling the next in a way that the compiler must turn into a jump. The machine code is much like
// direct threading's, but the calling convention pins the Machine to registers, so that no handler pays for
// the needs of another.

#include "core/model/engine.h"
#include "dispatch/ops/handlers.h"

// With preserve_none a function saves no registers for its caller.
#define STEP(name) \
    __attribute__((preserve_none)) void name(const Instruction *pc, Slot *fp, Thread *thread, char *heap)
typedef STEP(Step);

#define GO_ON(step, machine) \
    __attribute__((musttail)) return (step)((machine).pc, (machine).fp, (machine).thread, (machine).heap)

// NOLINTNEXTLINE(readability-non-const-parameter): it is a Step.
__attribute__((noinline)) static STEP(step_slowly) {
    Machine machine = take_slow_path(&(Machine){.pc = pc, .fp = fp, .thread = thread, .heap = heap});
    GO_ON((Step *)next_head(&machine), machine);
}

// NOLINTNEXTLINE(readability-non-const-parameter): it is a Step.
__attribute__((noinline)) static STEP(step_flagged) {
    Machine machine = answer_flag((Machine){.pc = pc, .fp = fp, .thread = thread, .heap = heap});
    GO_ON((Step *)next_head(&machine), machine);
}

#define X(name, ...)                                                            \
    __attribute__((noinline, used)) static STEP(step_##name) {                  \
        Machine machine = {.pc = pc, .fp = fp, .thread = thread, .heap = heap}; \
        RUN_HANDLER(machine, name);                                             \
        if (wants_slow_path(&machine)) GO_ON(step_slowly, machine);             \
        GO_ON((Step *)next_head(&machine), machine);                            \
    }
HANDLERS_IN_ORDER(X)
#undef X

#define X(name, ...)                                                            \
    static STEP(test_##name) {                                                  \
        Machine machine = {.pc = pc, .fp = fp, .thread = thread, .heap = heap}; \
        if (is_flagged(&machine)) GO_ON(step_flagged, machine);                 \
        GO_ON(step_##name, machine);                                            \
    }
HANDLERS_IN_ORDER(X)
#undef X

static STEP(step_leave) { // NOLINT(readability-non-const-parameter): it is a Step.
    (void)pc, (void)fp, (void)thread, (void)heap;
}

static void tail_call_run(Thread *thread, const Instruction *pc, Slot *fp) {
    ((Step *)load_acquire(&pc->head))(pc, fp, thread, heap_base);
}

static uintptr_t tail_call_head(uint32_t opcode) {
#define X(name, ...) [OP_##name] = step_##name, [TESTING_FIRST(OP_##name)] = test_##name,
    static Step *const steps[2 * OPCODE_COUNT] = {step_leave, ALL_OPCODES(X)};
#undef X
    return (uintptr_t)steps[opcode];
}

const Engine tail_call_engine = {
    .name = "tail-call",
    .summary = "each handler is a function that jumps to the next",
    .head = tail_call_head,
    .run = tail_call_run,
};

// Call threading: each handler is a function, the head of an instruction is that function's address, and one
// loop calls them in turn.

#include "core/model/engine.h"
#include "dispatch/ops/handlers.h"

typedef void Handler(Machine *m);

#define X(name, ...)                        \
    static void handle_##name(Machine *m) { \
        run_##name(m);                      \
    }
ALL_OPCODES(X)
#undef X

static void handle_leave(Machine *m) {
    (void)m;
}

static uintptr_t call_threaded_head(uint32_t opcode) {
#define X(name, ...) handle_##name,
    static Handler *const handlers[OPCODE_COUNT] = {handle_leave, ALL_OPCODES(X)};
#undef X
    return (uintptr_t)handlers[opcode];
}

static void call_threaded_run(Thread *thread, const Instruction *pc, Slot *fp) {
    Machine machine = machine_at(thread, pc, fp);
    for (Handler *handler; (handler = (Handler *)next_head(&machine)) != handle_leave;) {
        machine.head = 0;
        handler(&machine);
        if (wants_slow_path(&machine)) machine = take_slow_path(&machine);
    }
}

const Engine call_threaded_engine = {
    .name = "call-threaded",
    .summary = "a loop calls each instruction's handler",
    .head = call_threaded_head,
    .run = call_threaded_run,
};

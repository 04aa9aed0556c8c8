// Switch dispatch: the head of an instruction is its opcode, and every handler goes back to one shared
// indirect jump. It is the only engine that standard C can express, and the branch predictor has just one
// place from which to guess every next instruction.

#include "core/model/engine.h"
#include "dispatch/ops/handlers.h"

static void switch_run(Thread *thread, const Instruction *pc, Slot *fp) {
    Machine machine = machine_at(thread, pc, fp);
    for (;;) {
        switch (machine.head) {
#define X(name, ...) \
    case OP_##name: RUN_HANDLER(machine, name, __VA_ARGS__); continue;
            OPCODES(X)
#undef X
        case OP_leave: return;
        default: __builtin_unreachable();
        }
    }
}

static uintptr_t switch_head(uint32_t opcode) {
    return opcode;
}

const Engine switch_engine = {
    .name = "switch",
    .summary = "one shared indirect jump, through a table of opcodes",
    .head = switch_head,
    .run = switch_run,
};

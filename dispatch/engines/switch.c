// Switch dispatch: the head of an instruction is its opcode, and every handler goes back to one shared
// indirect jump. It is the only engine that standard C can express, and the branch predictor has just one
// place from which to guess every next instruction.

#include "core/model/engine.h"
#include "dispatch/ops/handlers.h"

static void switch_run(Thread *thread, const Instruction *pc, Slot *fp) {
    Machine machine = machine_at(thread, pc, fp);
    for (uintptr_t head = next_head(&machine);;) {
        switch (head) {
#define X(name, ...)                            \
    case TESTING_FIRST(PLACE_##name):           \
        if (is_flagged(&machine)) goto flagged; \
        __attribute__((fallthrough));           \
    case PLACE_##name:                          \
        RUN_HANDLER(machine, name);             \
        if (wants_slow_path(&machine)) break;   \
        head = next_head(&machine);             \
        continue;
            HANDLERS_IN_ORDER(X)
#undef X
        case PLACE_leave: return;
        default: __builtin_unreachable();
        }
        machine = take_slow_path(&machine);
        head = next_head(&machine);
        continue;
    flagged:
        machine = answer_flag(machine);
        head = next_head(&machine);
    }
}

static uintptr_t switch_head(uint32_t opcode) {
    return place_of(opcode);
}

const Engine switch_engine = {
    .name = "switch",
    .summary = "one shared indirect jump, through a table of opcodes",
    .head = switch_head,
    .run = switch_run,
};

// Computed goto, or token threading: the head of an instruction is its opcode, and each handler ends with
// its own lookup and indirect jump. That saves the jump back to a loop, and lets the branch predictor learn
// what tends to follow each instruction.

#include "core/model/engine.h"
#include "dispatch/ops/handlers.h"

static void computed_goto_run(Thread *thread, const Instruction *pc, Slot *fp) {
#define X(name, ...) [PLACE_##name] = &&op_##name, [TESTING_FIRST(PLACE_##name)] = &&test_##name,
    static const void *const labels[2 * OPCODE_COUNT] = {&&op_leave, ALL_OPCODES(X)};
#undef X
    // Each handler claims to change the table's address, so that the compiler keeps it in this register.
    register const void *const *handlers __asm__(CPU_TABLE_REGISTER) = labels;

    Machine machine = machine_at(thread, pc, fp);
    goto *handlers[next_head(&machine)];
#define X(name, ...)                                      \
    test_##name : if (is_flagged(&machine)) goto flagged; \
    op_##name : __asm__ volatile("" : "+r"(handlers));    \
    RUN_HANDLER(machine, name);                           \
    if (wants_slow_path(&machine)) goto slow;             \
    goto *handlers[next_head(&machine)];
    HANDLERS_IN_ORDER(X)
#undef X
slow:
    machine = take_slow_path(&machine);
    goto *handlers[next_head(&machine)];
flagged:
    machine = answer_flag(machine);
    goto *handlers[next_head(&machine)];
op_leave:;
}

static uintptr_t computed_goto_head(uint32_t opcode) {
    return place_of(opcode);
}

const Engine computed_goto_engine = {
    .name = "computed-goto",
    .summary = "each handler looks up the next opcode and jumps",
    .head = computed_goto_head,
    .run = computed_goto_run,
};

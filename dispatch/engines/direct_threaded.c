// Direct threading: the head of an instruction is the address of its handler, and each handler ends by
// jumping to the next head. That saves computed goto's lookup in a table.

#include "core/model/engine.h"
#include "dispatch/ops/handlers.h"

static const void *const *handlers;

// Labels are visible only inside their function, so a call with no thread just hands them out.
static void direct_threaded_run(Thread *thread, const Instruction *pc, Slot *fp) {
#define X(name, ...) [PLACE_##name] = &&op_##name, [TESTING_FIRST(PLACE_##name)] = &&test_##name,
    static const void *const labels[2 * OPCODE_COUNT] = {&&op_leave, ALL_OPCODES(X)};
#undef X
    if (thread == NULL) {
        handlers = labels;
        return;
    }

    Machine machine = machine_at(thread, pc, fp);
    goto *(const void *)next_head(&machine);
#define X(name, ...)                                      \
    test_##name : if (is_flagged(&machine)) goto flagged; \
    op_##name : RUN_HANDLER(machine, name);               \
    if (wants_slow_path(&machine)) goto slow;             \
    goto *(const void *)next_head(&machine);
    HANDLERS_IN_ORDER(X)
#undef X
slow:
    machine = take_slow_path(&machine);
    goto *(const void *)next_head(&machine);
flagged:
    machine = answer_flag(machine);
    goto *(const void *)next_head(&machine);
op_leave:;
}

static uintptr_t direct_threaded_head(uint32_t opcode) {
    if (unlikely(handlers == NULL)) direct_threaded_run(NULL, NULL, NULL);
    return (uintptr_t)handlers[place_of(opcode)];
}

const Engine direct_threaded_engine = {
    .name = "direct-threaded",
    .summary = "each instruction holds its handler's address",
    .head = direct_threaded_head,
    .run = direct_threaded_run,
};

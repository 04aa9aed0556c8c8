// Call threading: each handler is a function `void handle_NAME(Machine *m)`, the head of an instruction is
// that function's address, and one loop calls them in turn.

#include "core/model/engine.h"
#include "dispatch/ops/handlers.h"

// Step 1: define a function for each of ALL_OPCODES, which calls run_NAME.

static uintptr_t call_threaded_head(uint32_t opcode) {
    // Step 2: return the address of the opcode's function. OP_leave needs one too.
    fatal("call_threaded_head is still to be written, and was asked for opcode %u", opcode);
}

static void call_threaded_run(Thread *thread, const Instruction *pc, Slot *fp) {
    Machine machine = machine_at(thread, pc, fp);
    // Step 3: call one head after another, until it is that of OP_leave.
    fatal("call_threaded_run is still to be written, and was asked to start at %p", (const void *)machine.pc);
}

const Engine call_threaded_engine = {
    .name = "call-threaded",
    .summary = "a loop calls each instruction's handler",
    .head = call_threaded_head,
    .run = call_threaded_run,
};

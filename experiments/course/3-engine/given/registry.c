// Lists the submission's engine, and one more that watches it: under `counted`, the head of lmul is a
// function that counts, and then calls the submission's own head. That works only if the engine is
// call-threaded.

#include <stdio.h>

#include "dispatch/dispatch.h"
#include "dispatch/ops/machine.h"

extern const Engine call_threaded_engine;

static _Atomic size_t multiplications;

static void count_lmul(Machine *m) {
    multiplications++;
    ((void (*)(Machine *))call_threaded_engine.head(OP_lmul))(m);
}

static uintptr_t counted_head(uint32_t opcode) {
    return opcode == OP_lmul ? (uintptr_t)count_lmul : call_threaded_engine.head(opcode);
}

static void counted_run(Thread *thread, const Instruction *pc, Slot *fp) {
    call_threaded_engine.run(thread, pc, fp);
}

static const Engine counted_engine = {
    .name = "counted",
    .summary = "yours, counting the calls of one handler",
    .head = counted_head,
    .run = counted_run,
};

__attribute__((destructor)) static void report(void) {
    if (engine == &counted_engine) fprintf(stderr, "calls of lmul: %zu\n", multiplications);
}

const Engine *const engines[] = {&call_threaded_engine, &counted_engine, NULL};

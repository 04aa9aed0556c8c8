#include "dispatch/dispatch.h"

#include <stdlib.h>

#include "core/base/cpu.h"
#include "core/model/upcalls.h"
#include "dispatch/ops/opcodes.h"

const Engine *engine;
const char *const translation_names[TRANSLATION_COUNT] = {"plain", "fold", "fuse", "inline"};
const char *const translation_summaries[TRANSLATION_COUNT] = {
    "one instruction for each bytecode, with the operand stack visible",
    "loads, stores and constants become operands: a register machine",
    "common runs of instructions take one dispatch, and loops test at their end",
    "hot methods are optimised, with their callees, on the strength of a profile",
};
Translation translation;
Instruction untranslated_entry;

// A method called from C returns to the second word. The first stands for the end of a call instruction,
// and names slot 0 of the entry frame for the result.
static Instruction return_to_c[2];

void dispatch_start(const Engine *chosen, Translation level) {
    engine = chosen;
    translation = level;
    if (engine->compiler != NULL) engine->compiler->start();
    untranslated_entry.head = engine->head(OP_translate);
    return_to_c[1].head = engine->head(OP_leave);
}

bool dispatch_check_c_stack(Thread *thread) {
    if (likely((char *)__builtin_frame_address(0) > thread->c_stack_limit)) return true;
    throw_stack_overflow(thread);
    return false;
}

Slot dispatch_call(Thread *thread, Method *method, const Slot *arguments) {
    Slot *caller = thread->fp;
    const Instruction *caller_pc = thread->pc;
    Slot *entry = frames_top(thread) + HEADER_SLOTS;
    Slot *callee = entry + 1 + HEADER_SLOTS;
    if (!dispatch_check_c_stack(thread)) return NO_RESULT;
    if (unlikely(callee > thread->stack_limit)) {
        throw_stack_overflow(thread);
        return NO_RESULT;
    }
    *frame_header(entry) =
        (FrameHeader){NULL, caller != NULL ? caller_pc + 1 : &return_to_c[1], caller, NULL};
    *frame_header(callee) = (FrameHeader){NULL, &return_to_c[1], entry, method};
    entry[0] = NO_RESULT;
    for (uint32_t i = 0; i < method->argument_count; i++) callee[i] = arguments[i];

    engine->run(thread, load_acquire(&method->entry), callee);
    thread->fp = caller;
    thread->pc = caller_pc;
    return entry[0];
}

void dispatch_call_initializer(Thread *thread, Method *initializer) {
    dispatch_call(thread, initializer, &NO_RESULT);
    Code *code = initializer->code;
    if (code == NULL || !code->runs_once) return;
    initializer->entry = &untranslated_entry;
    initializer->code = NULL;
    free(code);
}

bool dispatch_resume_after_fault(ucontext_t *context) {
    return cpu_resume_after_fault(context) ||
           (engine->compiler != NULL && engine->compiler->resume_after_fault(context));
}

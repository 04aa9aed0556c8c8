// The uncommon cases of instructions, kept out of the engines.
//
// A slow path finds the instruction and its frame in `thread->pc` and `thread->fp`, and leaves there the
// place to go on from: the next instruction, the same one for another try, or an exception handler.
#pragma once

#include "core/model/thread.h"

typedef void SlowPath(Thread *thread);

// Takes the pending exception to its handler, or else out to the C code that called Java.
void unwind(Thread *thread);

COLD void slow_null_pointer(Thread *thread);
COLD void slow_division_by_zero(Thread *thread);
COLD void slow_bad_element(Thread *thread);
COLD void slow_class_cast(Thread *thread);
COLD void slow_wrong_type(Thread *thread);
COLD void slow_fault(Thread *thread);
COLD void slow_stack_overflow(Thread *thread);
COLD void slow_abstract_method(Thread *thread);
void slow_call_instead(Thread *thread);
void slow_throw(Thread *thread);
void slow_new(Thread *thread);
void slow_new_array(Thread *thread);
void slow_new_multi_array(Thread *thread);
void slow_lock(Thread *thread);
void slow_unlock(Thread *thread);
void slow_unlock_method(Thread *thread);
COLD void slow_translate(Thread *thread);

// These are in resolve.c.
COLD void slow_resolve_type_test(Thread *thread);
COLD void slow_select_interface(Thread *thread);
COLD void slow_select_member(Thread *thread);
// Returns the head to go on with.
uintptr_t resolve_instruction(Thread *thread);

// This is in heads.c, and returns the head to go on with.
uintptr_t poll_between_instructions(Thread *thread);

// This is in counting.c, and returns the head to go on with too.
uintptr_t tally_instruction(Thread *thread);

// These are in optimize/.
COLD void slow_hot(Thread *thread);
COLD void slow_trap(Thread *thread);
// Turns the thread's newest frame, which is optimised, into the baseline frames that it stands for.
void deoptimize(Thread *thread, const Code *code, const FrameState *state);

enum { STRESS_PERIOD = 37 };
extern uint32_t stress_ticks INTERNAL;

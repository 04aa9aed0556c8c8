// The probes of a traced method, which report each of its steps to the observer.
//
// A slot does not say what type it holds, so the probes keep the types in a few more slots of the frame. They
// have no other state, and so need no care when an exception or another thread takes the frame away.
#pragma once

#include "core/model/thread.h"

// Beside the BasicTypes of the operand stack: I, J, F, D and L.
enum {
    VALUE_NONE = '-',        // Not set, or a reference that no path will use again.
    VALUE_SECOND_HALF = '^', // The local after a long or a double.
    VALUE_RETURN_ADDRESS = 'R',
};

typedef struct Value {
    char type;
    Slot slot;
} Value;

// It is good until the thread next runs or may collect.
typedef struct TracedFrame {
    FrameCursor cursor;
    uint32_t bci;
    uint32_t depth; // The traced frames below it.
    uint32_t local_count;
    uint32_t operand_count;
    Ref caught; // The one operand, while a handler is about to be given it.
} TracedFrame;

// Moves to the next traced frame. Returns false if there is none.
bool traced_frame_next(TracedFrame *frame);
Value traced_local(const TracedFrame *frame, uint32_t index);
// Counted from the bottom. A long or a double is one operand.
Value traced_operand(const TracedFrame *frame, uint32_t index);

// All but the first are a bytecode that has been executed, with the frame as it leaves it.
typedef enum StepKind { STEP_CALL, STEP_BYTECODE, STEP_RETURN, STEP_THROW, STEP_CATCH } StepKind;

typedef struct Step {
    StepKind kind;
    TracedFrame frame;
    bool is_first;        // It is the first bytecode since the call.
    Value outcome;        // The result or the exception, else VALUE_NONE.
    uint32_t handler_bci; // For STEP_CATCH, where the bytecode threw and the same frame has a handler.
} Step;

uint32_t probe_slot_count(const Method *method);
Builtin probe_entry, probe_bytecode;
// For the unwinder, at each frame with notes, before it goes to the handler or, if that is NULL, to the
// caller.
COLD void probe_throw(Thread *thread, const Code *code, const Catch *handler);

// Java frames. Each thread has a Java stack of slots, apart from its C stack, which grows upwards:
//
//     ... caller's slots | header | arguments, other locals, operands | header | ...
//                                   ^ fp
//
// Where C code calls Java it pushes an entry frame, whose header has no method and whose one slot
// receives the result. So one chain of headers runs through the whole stack.
#pragma once

#include "core/model/code.h"

typedef struct FrameHeader {
    const void *resume;           // Where compiled code returns to. Nothing else sets or reads it.
    const Instruction *return_pc; // Just past the caller's call, or just past the start of its instruction.
    Slot *caller;
    Method *method;
} FrameHeader;

enum {
    HEADER_SLOTS = sizeof(FrameHeader) / sizeof(Slot),
    // Instructions name slots in 16 bits.
    MAX_FRAME_SLOTS = UINT16_MAX - HEADER_SLOTS,
};

ALWAYS_INLINE FrameHeader *frame_header(Slot *fp) {
    return (FrameHeader *)fp - 1;
}

// Walks the Java frames of a thread that is stopped or is the caller, from the newest to the oldest:
//
//     for (FrameCursor frame = frames_of(thread); frames_next(&frame);) ...
//
// A method that was inlined has a frame here like any other, but no slots: its `fp` is only where they
// would be. The frame of the outermost method holds the references of all.
typedef struct FrameCursor {
    Method *method;
    Slot *fp;
    bool is_inlined;

    const Code *code; // This and the rest describe the real frame.
    const Instruction *pc;
    const FrameState *state; // NULL in baseline code.
    Slot *real_fp;
    Slot *next_fp;
    const Instruction *next_pc;
} FrameCursor;

FrameCursor frames_of(const Thread *thread);
bool frames_next(FrameCursor *frame);
uint32_t frame_bci(const FrameCursor *frame);

typedef void RootVisitor(void *context, Ref *root);
// Visits each slot of the frame that holds a reference.
void frame_visit_references(const FrameCursor *frame, RootVisitor *visit, void *context);

// The first slot above the thread's newest frame.
Slot *frames_top(const Thread *thread);

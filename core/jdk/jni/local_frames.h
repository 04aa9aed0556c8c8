// JNI frames, which bound the lives of local references. The newest is the thread's handles from
// `handles_floor` up. Nothing here collects.
#pragma once

#include "core/jdk/entry.h"

// Frees the local references of the newest JNI frame, and makes the one that starts at `outer_floor` current.
ALWAYS_INLINE void local_frame_end(Thread *thread, Ref *outer_floor) {
    while (take_deleted_handle(thread) != NULL) continue;
    thread->handles_top = thread->handles_floor;
    thread->handles_floor = outer_floor;
}

// The JNI frame that a call from Java into native code starts, which holds that call's local references.
typedef struct NativeFrame {
    Ref *floor;
    Ref *outer_floor;
    size_t outer_local_frames;
} NativeFrame;

ALWAYS_INLINE NativeFrame native_frame_begin(Thread *thread) {
    NativeFrame frame = {thread->handles_top, thread->handles_floor, thread->local_frames.count};
    thread->handles_floor = frame.floor;
    return frame;
}

// It also ends any local frames that native code pushed and did not pop.
ALWAYS_INLINE void native_frame_end(Thread *thread, NativeFrame frame) {
    thread->local_frames.count = frame.outer_local_frames;
    thread->handles_floor = frame.floor;
    local_frame_end(thread, frame.outer_floor);
}

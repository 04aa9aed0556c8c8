// Stack traces. A backtrace is the VM's compact record of one, from which StackTraceElements are made only
// if someone asks. It is an Object[]: a long[] of frames, and then mirrors that keep their classes alive.
#pragma once

#include "core/runtime/library.h"

typedef struct TraceFrame {
    Method *method;
    uint32_t bci;
    bool below_hidden; // The frame above it was left out.
} TraceFrame;

typedef VECTOR(TraceFrame) Trace;

// Whether stack traces leave the method out.
bool method_is_hidden(const Method *method);
// Adds the frames from the cursor on, until the trace has `limit`. It does not collect.
void trace_collect(Trace *trace, FrameCursor frames, size_t limit);
// Keeps the classes of the frames alive, through handles in the current scope.
void trace_keep_classes(Thread *thread, const Trace *trace);

// Throwable.fillInStackTrace. If the heap is full the throwable gets no trace, and nothing is thrown.
void backtrace_fill(Thread *thread, Handle throwable);
TraceFrame backtrace_frame(Ref backtrace, size_t index);

// These may collect and throw. The caller keeps the frames' classes alive.
void trace_element_fill(Thread *thread, Handle element, TraceFrame frame);
Ref trace_elements(Thread *thread, const Trace *trace);

// The name in its SourceFile attribute, or NULL. The class must have a class file.
const Symbol *class_source_file(const Class *class);
// Appends a line like "\tat java.lang.Object.wait(Native Method)". It does not collect.
void trace_print_frame(Text *text, const Method *method, uint32_t bci);

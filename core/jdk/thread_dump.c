#include "core/jdk/thread_dump.h"

#include <stdio.h>

#include "core/runtime/backtrace.h"
#include "core/runtime/java_thread.h"
#include "core/runtime/selection.h"
#include "core/runtime/strings.h"
#include "threads/safepoint.h"
#include "threads/thread_list.h"

static const char *status_name(ThreadStatus status) {
    switch (status) {
    case STATUS_SLEEPING: return "TIMED_WAITING (sleeping)";
    case STATUS_WAITING: return "WAITING (on object monitor)";
    case STATUS_TIMED_WAITING: return "TIMED_WAITING (on object monitor)";
    case STATUS_PARKED: return "WAITING (parking)";
    case STATUS_TIMED_PARKED: return "TIMED_WAITING (parking)";
    case STATUS_BLOCKED: return "BLOCKED (on object monitor)";
    default: return "RUNNABLE";
    }
}

static void describe_thread(Text *text, const Thread *thread) {
    text_add(text, "\n\"");
    string_print(text, GET_REF(thread->carrier, "name"));
    text_add(text, "\" #%lld%s nid=%d\n   java.lang.Thread.State: %s\n",
             (long long)FIELD(int64_t, thread->carrier, "tid"), thread->daemon ? " daemon" : "",
             thread->os_id, status_name(thread->status));
    for (FrameCursor frame = frames_of(thread); frames_next(&frame);) {
        if (!method_is_hidden(frame.method)) trace_print_frame(text, frame.method, frame_bci(&frame));
    }
}

void thread_dump_print(Thread *self) {
    SCOPED_TEXT(text);
    text_add(&text, "Full thread dump Cupper (%s):\n", selection_summary());
    world_lock(self);
    world_stop(self, "Thread Dump");
    for (const Thread *thread = all_threads; thread != NULL; thread = thread->next) {
        if (thread_is_alive(thread) && GET_REF(thread->carrier, "name") != 0) describe_thread(&text, thread);
    }
    world_resume();
    world_unlock();
    puts(text_string(&text));
    fflush(stdout);
}

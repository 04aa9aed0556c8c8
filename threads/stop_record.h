// The record of safepoints and handshakes, for -Xlog:safepoint, the stats file and the timeline.
// The world lock guards all of it. Times are in nanoseconds, and moments count from the start of the VM.
#pragma once

#include "core/model/thread.h"

// A safepoint stops every thread, and a handshake one.
typedef enum StopKind { STOP_SAFEPOINT, STOP_HANDSHAKE, STOP_KIND_COUNT } StopKind;

enum { NO_BCI = -1 };

// A thread that was in Java when the request came, and so had to be waited for.
typedef struct Arrival {
    const Thread *thread; // Only while the stop lasts.
    int64_t time_to_stop;
    bool polled; // Otherwise it called native code or blocked before it met a poll.
    int64_t thread_id;
    char *thread_name; // This and `method` are escaped as in a Java string literal.
    char *method;      // NULL if it had no Java frame.
    int32_t bci;       // NO_BCI in a native method.
} Arrival;

typedef struct Stop {
    StopKind kind;
    const char *cause;
    int64_t start;            // Before arming.
    int64_t time_to_stop;     // Until the requester had seen the last thread stop.
    int64_t duration;         // Until it had disarmed the polls, and was about to wake the threads.
    VECTOR(Arrival) arrivals; // The last to arrive is last.
} Stop;

typedef struct StopHistory {
    uint64_t polls_taken;
    // These two are kept only if a file will show them.
    VECTOR(int64_t) times_to_stop; // Of every stop, in order.
    VECTOR(Stop) stops;            // The first ones, as many as there is room for.
} StopHistory;

extern StopHistory stop_histories[STOP_KIND_COUNT] INTERNAL;

// The steps of one stop, in order. The requester uses the same Stop again for the next.
void stop_begin(Stop *stop, const char *cause);
void stop_add_arrival(Stop *stop, const Thread *thread, int64_t time, bool polled);
void stop_reached(Stop *stop);
void stop_end(Stop *stop);

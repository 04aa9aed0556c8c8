#include "threads/stop_record.h"

#include <inttypes.h>
#include <string.h>

#include "core/base/notation.h"
#include "core/base/options.h"
#include "core/base/os.h"
#include "core/model/upcalls.h"

// Of stops and arrivals together, for each kind. Writing one out takes a kilobyte of memory.
enum { MOST_KEPT = 100000 };

StopHistory stop_histories[STOP_KIND_COUNT];

static size_t kept[STOP_KIND_COUNT];
static int64_t previous_end[STOP_KIND_COUNT];

static bool is_for_file(void) {
    return options.stats_file != NULL || options.timeline_file != NULL;
}

static bool is_logged(void) {
    return options.log_safepoints || options.log_arrivals;
}

static bool is_kept(const Stop *stop) {
    return is_for_file() && kept[stop->kind] < MOST_KEPT;
}

void stop_begin(Stop *stop, const char *cause) {
    stop->cause = cause;
    stop->arrivals.count = 0;
    stop->start = clock_uptime();
}

void stop_add_arrival(Stop *stop, const Thread *thread, int64_t time, bool polled) {
    stop_histories[stop->kind].polls_taken += polled;
    vector_push(&stop->arrivals,
                (Arrival){.thread = thread, .time_to_stop = time - stop->start, .polled = polled});
}

static char *copy_escaped(const Text *name) {
    Text escaped = {0};
    text_add_bytes(&escaped, "", 0);
    notation_text(&escaped, QUOTE_JAVA, text_string(name), name->count);
    return escaped.items;
}

// The method may be unloaded and the thread may end, so the record holds only their names.
static void describe(Arrival *arrival) {
    SCOPED_TEXT(name);
    arrival->thread_id = thread_identify(arrival->thread, &name);
    arrival->thread_name = copy_escaped(&name);
    FrameCursor frame = frames_of(arrival->thread);
    if (!frames_next(&frame)) return;
    SCOPED_TEXT(method);
    method_print_name(&method, frame.method);
    arrival->method = copy_escaped(&method);
    arrival->bci = (frame.method->access & ACC_NATIVE) != 0 ? NO_BCI : (int32_t)frame_bci(&frame);
}

static int compare_arrivals(const void *left, const void *right) {
    int64_t difference = ((const Arrival *)left)->time_to_stop - ((const Arrival *)right)->time_to_stop;
    return (difference > 0) - (difference < 0);
}

void stop_reached(Stop *stop) {
    stop->time_to_stop = clock_uptime() - stop->start;
    if (stop->arrivals.count == 0 || !(is_logged() || is_kept(stop))) return;
    qsort(stop->arrivals.items, stop->arrivals.count, sizeof(Arrival), compare_arrivals);
    vector_each(arrival, &stop->arrivals) describe(arrival);
}

static void add_arrival(Text *line, const Arrival *arrival) {
    text_add(line, "\"%s\" #%" PRId64 " after %" PRId64 " ns", arrival->thread_name, arrival->thread_id,
             arrival->time_to_stop);
    if (arrival->method != NULL) text_add(line, " in %s", arrival->method);
    if (arrival->method != NULL && arrival->bci != NO_BCI) text_add(line, " at bci %d", arrival->bci);
    if (!arrival->polled) text_add(line, " without a poll");
}

// Up to the total, the line is that of HotSpot.
static void print(const Stop *stop) {
    static const char *const titles[] = {"Safepoint", "Handshake"};
    static const char *const nouns[] = {"safepoint", "handshake"};
    double end = (double)(stop->start + stop->duration) / NANOS_PER_SECOND;
    SCOPED_TEXT(lines);
    for (size_t i = 0; options.log_arrivals && i < stop->arrivals.count; i++) {
        text_add(&lines, "[%.3fs][info][safepoint,thread] Stopped ", end);
        add_arrival(&lines, &stop->arrivals.items[i]);
        text_add(&lines, "\n");
    }
    text_add(&lines,
             "[%.3fs][info][safepoint] %s \"%s\", Time since last: %" PRId64 " ns, Reaching %s: %" PRId64
             " ns, At %s: %" PRId64 " ns, Total: %" PRId64 " ns, Threads: %zu runnable",
             end, titles[stop->kind], stop->cause, stop->start - previous_end[stop->kind], nouns[stop->kind],
             stop->time_to_stop, nouns[stop->kind], stop->duration - stop->time_to_stop, stop->duration,
             stop->arrivals.count);
    if (stop->arrivals.count > 0) {
        text_add(&lines, ", Last: ");
        add_arrival(&lines, &stop->arrivals.items[stop->arrivals.count - 1]);
    }
    puts(text_string(&lines));
    fflush(stdout);
}

static void keep(const Stop *stop) {
    Stop copy = *stop;
    size_t bytes = stop->arrivals.count * sizeof(Arrival);
    copy.arrivals.items = bytes == 0 ? NULL : memcpy(memory_allocate(bytes), stop->arrivals.items, bytes);
    copy.arrivals.capacity = copy.arrivals.count;
    vector_push(&stop_histories[stop->kind].stops, copy);
    kept[stop->kind] += 1 + stop->arrivals.count;
}

// The threads run again by now, so that printing is no part of the pause.
void stop_end(Stop *stop) {
    if (is_logged()) print(stop);
    previous_end[stop->kind] = stop->start + stop->duration;
    if (is_for_file()) vector_push(&stop_histories[stop->kind].times_to_stop, stop->time_to_stop);
    if (is_kept(stop)) return keep(stop);
    vector_each(arrival, &stop->arrivals) {
        free(arrival->thread_name);
        free(arrival->method);
    }
}

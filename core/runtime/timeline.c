#include "core/runtime/timeline.h"

#include <jansson.h>

#include "core/base/options.h"
#include "core/base/os.h"
#include "core/base/table.h"
#include "core/runtime/json_list.h"
#include "core/runtime/output.h"
#include "core/runtime/stop_report.h"
#include "gc/collection.h"

// Each Java thread has a track too, at TRACK_THREADS plus its id.
typedef enum Track : json_int_t {
    TRACK_PAUSES = 1,
    TRACK_MARKING,
    TRACK_WAITS,
    TRACK_STOPS,
    TRACK_THREADS
} Track;

static FILE *file;

void timeline_start(void) {
    if (options.timeline_file != NULL) file = output_open(options.timeline_file, "timeline");
}

static double micros(int64_t nanos) {
    return (double)nanos / NANOS_PER_MICRO;
}

static void add_track(JsonList *events, Track track, const char *name) {
    json_list_add(events, json_pack("{ss ss si sI s{ss}}", "ph", "M", "name", "thread_name", "pid", 1, "tid",
                                    track, "args", "name", name));
}

// It takes over `details`, which may be NULL.
static void add_span(JsonList *events, Track track, const char *name, int64_t start, int64_t duration,
                     json_t *details) {
    json_list_add(events, json_pack("{ss ss si sI sf sf so*}", "ph", "X", "name", name, "pid", 1, "tid",
                                    track, "ts", micros(start), "dur", micros(duration), "args", details));
}

static void add_heap_sample(JsonList *events, int64_t time, size_t bytes) {
    json_list_add(events, json_pack("{ss ss si sf s{sI}}", "ph", "C", "name", "heap", "pid", 1, "ts",
                                    micros(time), "args", "used_bytes", (json_int_t)bytes));
}

// A phase that ran more than once in a pause is shown once, at its total length.
static void add_pause(JsonList *events, const Collection *pause) {
    bool is_wait = pause->kind == PAUSE_WAIT;
    add_span(events, is_wait ? TRACK_WAITS : TRACK_PAUSES, pause_kind_names[pause->kind], pause->start,
             pause->duration, json_pack("{ss}", "cause", pause->cause));
    if (is_wait) return;
    int64_t time = pause->start;
    for (Phase phase = 0; phase < PHASE_COUNT; time += pause->phases[phase++]) {
        if (pause->phases[phase] != 0)
            add_span(events, TRACK_PAUSES, phase_names[phase], time, pause->phases[phase], NULL);
    }
    add_heap_sample(events, pause->start, pause->bytes_before);
    add_heap_sample(events, time, pause->bytes_after);
}

// `named` holds the tracks of threads that have been added.
static void add_stop(JsonList *events, const Stop *stop, const char *title, Table *named) {
    add_span(events, TRACK_STOPS, title, stop->start, stop->duration,
             json_pack("{ss}", "cause", stop->cause));
    size_t count = stop->arrivals.count;
    add_span(events, TRACK_STOPS, "stopping", stop->start, stop->time_to_stop,
             count > 0 ? arrival_describe(&stop->arrivals.items[count - 1]) : NULL);
    vector_each(arrival, &stop->arrivals) {
        Track track = TRACK_THREADS + arrival->thread_id;
        if (table_get(named, (void *)track) == NULL) add_track(events, track, arrival->thread_name);
        table_put(named, (void *)track, named);
        add_span(events, track, "time to stop", stop->start, arrival->time_to_stop,
                 arrival_describe(arrival));
    }
}

static void add_stops(JsonList *events) {
    Table named = {0};
    add_track(events, TRACK_STOPS, "Safepoints");
    vector_each(stop, &stop_histories[STOP_SAFEPOINT].stops) add_stop(events, stop, "safepoint", &named);
    vector_each(stop, &stop_histories[STOP_HANDSHAKE].stops) add_stop(events, stop, "handshake", &named);
    table_free(&named);
}

void timeline_write(void) {
    if (file == NULL) return;
    JsonList *events = &(JsonList){.file = file, .flags = JSON_COMPACT | JSON_REAL_PRECISION(15)};
    fputs("{\"traceEvents\":[", file);
    add_track(events, TRACK_PAUSES, "Pauses");
    add_track(events, TRACK_MARKING, "Concurrent marking");
    add_track(events, TRACK_WAITS, "Waits for memory");
    int64_t marking_since = 0;
    vector_each(pause, &collection_history) {
        add_pause(events, pause);
        if (pause->kind == PAUSE_INITIAL_MARK) marking_since = pause->start + pause->duration;
        if (pause->kind == PAUSE_FINAL_MARK)
            add_span(events, TRACK_MARKING, "marking", marking_since, pause->start - marking_since, NULL);
    }
    add_stops(events);
    fputs("]}\n", file);
    output_close(file, options.timeline_file, "timeline");
    file = NULL;
}

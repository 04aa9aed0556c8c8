#include "core/runtime/stop_report.h"

#include <string.h>

#include "core/base/os.h"

static json_t *micros(int64_t nanos) {
    return json_real((double)nanos / NANOS_PER_MICRO);
}

StopMark stop_mark_now(StopKind kind) {
    return (StopMark){stop_histories[kind].times_to_stop.count, stop_histories[kind].polls_taken};
}

static int compare_durations(const void *left, const void *right) {
    return (*(const int64_t *)left > *(const int64_t *)right) -
           (*(const int64_t *)left < *(const int64_t *)right);
}

// By nearest rank.
static json_t *percentile(const int64_t *sorted, size_t count, size_t percent) {
    return micros(sorted[(count * percent + 99) / 100 - 1]);
}

static const char *time_key(StopKind kind) {
    return kind == STOP_SAFEPOINT ? "time_to_safepoint_us" : "time_to_stop_us";
}

json_t *stops_summarize(StopKind kind, StopMark begin, StopMark end) {
    size_t count = end.count - begin.count;
    json_t *summary = json_pack("{sI sI}", "count", (json_int_t)count, "polls_taken",
                                (json_int_t)(end.polls_taken - begin.polls_taken));
    if (count == 0) return summary;
    int64_t *sorted = memcpy(memory_allocate(count * sizeof(int64_t)),
                             stop_histories[kind].times_to_stop.items + begin.count, count * sizeof(int64_t));
    qsort(sorted, count, sizeof(int64_t), compare_durations);
    json_object_set_new(summary, time_key(kind),
                        json_pack("{so so so}", "p50", percentile(sorted, count, 50), "p99",
                                  percentile(sorted, count, 99), "max", percentile(sorted, count, 100)));
    free(sorted);
    return summary;
}

json_t *arrival_describe(const Arrival *arrival) {
    bool has_bci = arrival->method != NULL && arrival->bci != NO_BCI;
    return json_pack("{sI ss so sb ss* so*}", "id", (json_int_t)arrival->thread_id, "name",
                     arrival->thread_name, "time_to_stop_us", micros(arrival->time_to_stop), "polled",
                     arrival->polled, "method", arrival->method, "bci",
                     has_bci ? json_integer(arrival->bci) : NULL);
}

void stops_add_events(json_t *summary, StopKind kind) {
    const StopHistory *history = &stop_histories[kind];
    json_t *events = json_array();
    vector_each(stop, &history->stops) {
        json_t *threads = json_array();
        vector_each(arrival, &stop->arrivals) json_array_append_new(threads, arrival_describe(arrival));
        json_array_append_new(events,
                              json_pack("{sf ss so so so}", "start_ms", (double)stop->start / NANOS_PER_MILLI,
                                        "cause", stop->cause, time_key(kind), micros(stop->time_to_stop),
                                        "total_us", micros(stop->duration), "threads", threads));
    }
    json_object_set_new(summary, "events", events);
    json_object_set_new(summary, "events_omitted",
                        json_integer((json_int_t)(history->times_to_stop.count - history->stops.count)));
}

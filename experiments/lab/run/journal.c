#include "experiments/lab/run/journal.h"

#include "experiments/lab/base/stream.h"
#include "experiments/lab/model/curves.h"

#include <string.h>

typedef struct {
    Period period;    // In microseconds from its own start, as are its requests.
    int64_t start_ns; // On the program's clock.
    GArray *requests;
} Iteration;

static void iteration_clear(void *iteration) {
    g_array_unref(((Iteration *)iteration)->requests);
}

static GArray *parse(GBytes *journal) {
    GArray *iterations = g_array_new(false, false, sizeof(Iteration));
    g_array_set_clear_func(iterations, iteration_clear);
    g_autofree char *text = stream_tail(journal, SIZE_MAX);
    for (char *line = text, *end; (end = strchr(line, '\n')); line = end + 1) {
        char *rest = line + strcspn(line, " \n");
        int64_t start_ns = g_ascii_strtoll(rest, &rest, 10);
        int64_t end_ns = g_ascii_strtoll(rest, &rest, 10);
        if (line[0] == 'i') {
            Iteration iteration = {.start_ns = start_ns,
                                   .requests = g_array_new(false, false, sizeof(Period))};
            g_array_append_val(iterations, iteration);
        }
        if (rest != end || end_ns < start_ns || iterations->len == 0) return g_array_set_size(iterations, 0);
        Iteration *latest = &g_array_index(iterations, Iteration, iterations->len - 1);
        Period period = {(double)(start_ns - latest->start_ns) / 1e3,
                         (double)(end_ns - latest->start_ns) / 1e3};
        if (line[0] == 'i') {
            latest->period = period;
        } else {
            g_array_append_val(latest->requests, period);
        }
    }
    return iterations;
}

// Pools the requests of `count` iterations.
static Latencies latencies_of(const Iteration *iterations, size_t count) {
    g_autoptr(GArray) simple = g_array_new(false, false, sizeof(double));
    g_autoptr(GArray) metered = g_array_new(false, false, sizeof(double));
    for (size_t i = 0; i < count; i++) curve_add_latencies(iterations[i].requests, simple, metered);
    Latencies latencies;
    curve_of_percentiles(simple, latencies.simple);
    curve_of_percentiles(metered, latencies.metered);
    return latencies;
}

static void add_snapshots(const Snapshot *edges, const Words *counters, size_t index, Readings **each) {
    readings_set(each, "cpu_ms", index, edges[1].cpu_ms - edges[0].cpu_ms);
    readings_set(each, "rss_bytes", index, edges[1].rss_bytes);
    for (size_t i = 0; i < counters->len; i++) {
        readings_set(each, measurement_counter_name(words_at(counters, i)), index,
                     edges[1].counts[i] - edges[0].counts[i]);
    }
}

void journal_read(GBytes *journal, GBytes *snapshots, const Words *counters, Measurement *measurement) {
    g_autoptr(GArray) iterations = parse(journal);
    size_t count = iterations->len;
    size_t marked = measurement_iteration_count(measurement);
    // A program that also sets marks of its own has iterations that cannot be matched with these.
    if (count == 0 || (marked != 0 && marked != count)) return;
    size_t size = 0;
    const Snapshot *edges = g_bytes_get_data(snapshots, &size);
    Readings **each = &measurement->readings[SPAN_EACH_ITERATION];
    Latencies latencies;
    for (size_t i = 0; i < count; i++) {
        const Iteration *iteration = &g_array_index(iterations, Iteration, i);
        readings_set(each, "wall_ms", i, iteration->period.end / 1e3);
        if (size == 2 * count * sizeof(Snapshot)) add_snapshots(&edges[2 * i], counters, i, each);
        latencies = latencies_of(iteration, 1);
        measurement_set_latencies(measurement, SPAN_EACH_ITERATION, i, &latencies);
    }
    measurement_set_latencies(measurement, SPAN_LAST_ITERATION, 0, &latencies);
    if (count > 1) latencies = latencies_of(&g_array_index(iterations, Iteration, 0), count);
    measurement_set_latencies(measurement, SPAN_PROCESS, 0, &latencies);
}

#include "experiments/lab/run/harness_output.h"

#include "experiments/lab/base/stream.h"

#include <math.h>
#include <string.h>

// The harness's own lines, which are on stderr in 23.11 and on stdout from MR1.
static GPtrArray *dacapo_lines(const Process *process) {
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    GBytes *streams[] = {process->err, process->out};
    for (size_t i = 0; i < G_N_ELEMENTS(streams); i++) {
        g_autofree char *text = stream_tail(streams[i], SIZE_MAX);
        for (const char *line = text; (line = strstr(line, "===== DaCapo ")); line++) {
            g_ptr_array_add(lines, g_strndup(line, strcspn(line, "\n")));
        }
    }
    return lines;
}

static size_t count_lines_with(const GPtrArray *lines, const char *needle) {
    size_t count = 0;
    for (size_t i = 0; i < lines->len; i++) count += strstr(lines->pdata[i], needle) != NULL;
    return count;
}

const char *dacapo_failure(const Process *process) {
    g_autoptr(GPtrArray) lines = dacapo_lines(process);
    return count_lines_with(lines, " FAILED ") > 0 ? "DaCapo reports that an iteration FAILED" : NULL;
}

const char *dacapo_fault(const Process *process, uint32_t iterations) {
    const char *failure = dacapo_failure(process);
    if (failure) return failure;
    g_autoptr(GPtrArray) lines = dacapo_lines(process);
    size_t warm_ups = count_lines_with(lines, " completed warmup ");
    size_t passes = count_lines_with(lines, " PASSED in ");

    if (passes != 1)
        return text_format("DaCapo printed PASSED %zu times, not once; is the size valid?", passes);
    return warm_ups == iterations - 1
               ? NULL
               : text_format("DaCapo completed %s, not %u", text_count(warm_ups, "warm-up"), iterations - 1);
}

static double number_after(const char *line, const char *label) {
    const char *found = strstr(line, label);
    if (!found) return NAN;
    char *end = NULL;
    double number = g_ascii_strtod(found + strlen(label), &end);
    return end == found + strlen(label) ? NAN : number;
}

static void read_tail(const char *line, double curve[PERCENTILE_COUNT]) {
    for (size_t i = 0; i < PERCENTILE_COUNT; i++) {
        curve[i] =
            number_after(line, i == PERCENTILE_MAX ? " max " : text_format(" %g%% ", curve_percentiles[i]));
    }
}

void dacapo_read(const Process *process, Measurement *measurement) {
    g_autoptr(GPtrArray) lines = dacapo_lines(process);
    bool needs_times = measurement_iteration_count(measurement) == 0;
    Latencies latencies;
    read_tail("", latencies.simple);
    read_tail("", latencies.metered);
    for (size_t i = 0, iteration = 0; i < lines->len; i++) {
        const char *line = lines->pdata[i];
        if (strstr(line, " simple tail latency:") || strstr(line, "tail latency, simple:")) {
            read_tail(line, latencies.simple);
        } else if (strstr(line, " metered tail latency:") || strstr(line, "metered full smoothing:")) {
            read_tail(line, latencies.metered);
        } else if (needs_times && (strstr(line, " completed warmup ") || strstr(line, " PASSED in "))) {
            readings_set(&measurement->readings[SPAN_EACH_ITERATION], "wall_ms", iteration++,
                         number_after(line, " in "));
        }
    }
    measurement_set_latencies(measurement, SPAN_LAST_ITERATION, 0, &latencies);
}

// In milliseconds. A row with no positive duration is left out.
static GArray *renaissance_times(GBytes *csv) {
    GArray *times = g_array_new(false, false, sizeof(double));
    g_autofree char *text = stream_tail(csv, SIZE_MAX);
    g_auto(GStrv) rows = g_strsplit(text, "\n", -1);
    size_t column = SIZE_MAX;
    for (char **row = rows; *row; row++) {
        g_auto(GStrv) fields = g_strsplit(g_strchomp(*row), ",", -1);
        for (size_t i = 0; fields[i]; i++) {
            if (row == rows && g_str_equal(fields[i], "duration_ns")) column = i;
            double time = i == column ? g_ascii_strtod(fields[i], NULL) / 1e6 : 0;
            if (time > 0) g_array_append_val(times, time);
        }
    }
    return times;
}

const char *renaissance_fault(GBytes *csv, uint32_t iterations) {
    g_autoptr(GArray) times = renaissance_times(csv);
    return times->len == iterations
               ? NULL
               : text_format("Renaissance timed %s, not %u", text_count(times->len, "iteration"), iterations);
}

void renaissance_read(GBytes *csv, Measurement *measurement) {
    g_autoptr(GArray) times = renaissance_times(csv);
    readings_set_all(&measurement->readings[SPAN_EACH_ITERATION], "wall_ms", &g_array_index(times, double, 0),
                     times->len);
}

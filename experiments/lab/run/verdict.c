#include "experiments/lab/run/verdict.h"

#include "experiments/lab/base/stream.h"
#include "experiments/lab/base/units.h"
#include "experiments/lab/model/modules.h"
#include "experiments/lab/model/stats_file.h"
#include "experiments/lab/run/harness_output.h"
#include "experiments/lab/run/journal.h"

#include <math.h>
#include <string.h>

enum { STATS_VERSION = 1 };

// Each of the next functions looks for one kind of fault, and describes it or returns NULL.

static const char *ran_out_of_time(const Evidence *evidence) {
    return evidence->process->end.timed_out ? process_describe_failure(evidence->process) : NULL;
}

static const char *died_by_signal(const Evidence *evidence) {
    return evidence->process->end.signal ? process_describe_failure(evidence->process) : NULL;
}

static const char *belied_its_label(const Evidence *evidence) {
    const json_t *stats = evidence->stats;
    if (!stats) return NULL;
    if (stats_file_number(stats, KEYS("version")) != STATS_VERSION) {
        return "the stats file has a format that this lab does not know";
    }
    for (size_t axis = 0; axis < MODULE_AXIS_COUNT; axis++) {
        const char *name = module_axes[axis].name;
        const char *asked = words_at(evidence->configuration->levels, axis);
        const char *ran = json_string_value(stats_file_at(stats, KEYS("config", name)));
        if (!ran) return text_format("the stats file does not say which %s ran", name);
        if (strcmp(ran, asked) != 0) {
            return text_format("asked for %s %s, but the VM ran %s", name, asked,
                               text_printable(ran, strlen(ran)));
        }
    }
    if (json_is_true(stats_file_at(stats, KEYS("config", "verify_heap"))) ||
        stats_file_number(stats, KEYS("config", "stress_gc_bytes")) > 0) {
        return "the VM ran under stress or verified its heap, so the run cannot be timed";
    }
    // A VM may round the heap to a huge page.
    double heap = stats_file_number(stats, KEYS("config", "max_heap_bytes"));
    if (evidence->heap_bytes && fabs(heap - (double)evidence->heap_bytes) >= (double)(2 * MEGABYTE)) {
        return text_format("asked for a heap of %s, but the VM had %s",
                           units_format_size(evidence->heap_bytes), units_format_size((uint64_t)heap));
    }
    return NULL;
}

static const char *printed_wrong_output(const Evidence *evidence) {
    const Workload *workload = evidence->workload;
    GBytes *out = evidence->process->out;
    if (workload->check == CHECK_DACAPO) return dacapo_fault(evidence->process, workload->iterations);
    if (workload->check == CHECK_RENAISSANCE)
        return renaissance_fault(evidence->renaissance_csv, workload->iterations);
    if (workload->check == CHECK_HOTSPOT) {
        size_t line = stream_first_difference(out, evidence->hotspot_output);
        return line ? text_format("stdout differs from HotSpot's at line %zu", line) : NULL;
    }
    if (workload->check == CHECK_STDOUT) {
        g_autoptr(GBytes) expected = g_bytes_new_static(workload->expected, strlen(workload->expected));
        g_autoptr(GBytes) expected_trimmed = stream_trimmed(expected);
        g_autoptr(GBytes) out_trimmed = stream_trimmed(out);
        size_t line = stream_first_difference(out_trimmed, expected_trimmed);
        return line ? text_format("stdout differs from the spec's at line %zu", line) : NULL;
    }
    if (workload->check == CHECK_CONTAINS && !stream_line_with(out, workload->expected)) {
        return text_format("stdout does not contain '%s'", workload->expected);
    }
    return NULL;
}

// A program may catch an OutOfMemoryError and go on to the right answer, which is no fault.
static const char *exhausted_its_heap(const Evidence *evidence) {
    const Process *process = evidence->process;
    if (process_succeeded(process) && !printed_wrong_output(evidence)) return NULL;
    const char *line = stream_line_with(process->err, "java.lang.OutOfMemoryError");
    if (line) return line;
    if (stats_file_number(evidence->stats, KEYS("heap", "out_of_memory")) > 0)
        return "the heap refused a request";
    // HotSpot prints this on stdout if the heap cannot even hold its start-up.
    return configuration_is_baseline(evidence->configuration)
               ? stream_line_with(process->out, "Too small maximum heap")
               : NULL;
}

static const char *was_refused(const Evidence *evidence) {
    const Process *process = evidence->process;
    if (process->end.exit_status != 1 || evidence->stats) return NULL;
    if (configuration_is_baseline(evidence->configuration)) {
        bool refused = stream_line_with(process->err, "Could not create the Java Virtual Machine") != NULL;
        return refused ? stream_line_with(process->err, "") : NULL;
    }
    const char *line = stream_line_with(process->err, "cupper: ");
    return line && g_str_has_prefix(line, "cupper: ") ? line : NULL;
}

static const char *failed_its_own_check(const Evidence *evidence) {
    if (evidence->workload->check == CHECK_DACAPO) return dacapo_failure(evidence->process);
    bool failed =
        evidence->workload->check == CHECK_SELF && evidence->process->end.exit_status == SUITE_WRONG_OUTPUT;
    return failed ? process_describe_failure(evidence->process) : NULL;
}

static const char *exited_with_an_error(const Evidence *evidence) {
    return evidence->process->end.exit_status ? process_describe_failure(evidence->process) : NULL;
}

static const char *left_no_stats(const Evidence *evidence) {
    if (evidence->stats || configuration_is_baseline(evidence->configuration)) return NULL;
    return "the VM left no readable stats file, so nothing confirms which modules ran";
}

// Causes come before their symptoms: a full heap, for one, also makes the exit status an error.
static const struct {
    const char *(*find)(const Evidence *evidence);
    Outcome outcome;
} faults[] = {
    {ran_out_of_time, OUTCOME_TIMEOUT},      {died_by_signal, OUTCOME_CRASH},
    {belied_its_label, OUTCOME_UNSUPPORTED}, {exhausted_its_heap, OUTCOME_OOM},
    {was_refused, OUTCOME_UNSUPPORTED},      {failed_its_own_check, OUTCOME_WRONG_OUTPUT},
    {exited_with_an_error, OUTCOME_CRASH},   {printed_wrong_output, OUTCOME_WRONG_OUTPUT},
    {left_no_stats, OUTCOME_CRASH},
};

static void take_values(const Evidence *evidence, double values[METRIC_COUNT]) {
    for (size_t i = 0; i < METRIC_COUNT; i++)
        values[i] = stats_file_number(evidence->stats, metrics[i].stats_path);
    // These are taken from outside, in the same way for every VM.
    const ProcessEnd *end = &evidence->process->end;
    values[METRIC_WALL_MS] = end->wall_ms;
    values[METRIC_CPU_MS] = end->cpu_ms;
    values[METRIC_PEAK_RSS_BYTES] = (double)end->peak_rss_bytes;
}

static void take_readings(const Evidence *evidence, Measurement *measurement) {
    const Process *process = evidence->process;
    stats_file_read(evidence->stats, measurement);
    for (size_t i = 0; i < evidence->counters->len; i++) {
        readings_set(&measurement->readings[SPAN_PROCESS],
                     measurement_counter_name(words_at(evidence->counters, i)), 0, process->end.counts[i]);
    }
    journal_read(evidence->journal, process->snapshots, evidence->counters, measurement);
    if (evidence->workload->check == CHECK_DACAPO) dacapo_read(process, measurement);
    if (evidence->workload->check == CHECK_RENAISSANCE)
        renaissance_read(evidence->renaissance_csv, measurement);
}

Measurement verdict_reach(const Evidence *evidence, uint32_t invocation) {
    Measurement measurement = {.invocation = invocation, .outcome = OUTCOME_OK, .detail = ""};
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        const char *detail = faults[i].find(evidence);
        if (!detail) continue;
        measurement.outcome = faults[i].outcome;
        measurement.detail = detail;
        for (size_t metric = 0; metric < METRIC_COUNT; metric++) measurement.values[metric] = NAN;
        return measurement;
    }
    take_values(evidence, measurement.values);
    take_readings(evidence, &measurement);
    return measurement;
}

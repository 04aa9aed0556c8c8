#include "experiments/lab/run/bench.h"

#include "experiments/lab/base/escape.h"
#include "experiments/lab/base/stream.h"
#include "experiments/lab/base/units.h"
#include "experiments/lab/run/machine.h"
#include "experiments/lab/run/verdict.h"

#include "experiments/lab/base/files.h"
#include "experiments/lab/spec/adapters.h"

#include <unistd.h>

enum { STREAM_KEPT = 16384 };

// Adds the options that select the job's configuration, and returns the VM that takes them.
static const Vm *add_vm_options(const Bench *bench, const Job *job, Words *options) {
    const Spec *spec = bench->spec;
    const Configuration *configuration = job->configuration;
    if (job->heap_bytes) {
        // The heap is fixed, or a sweep would compare the VMs' policies for growing it.
        words_add(options, text_format("-Xms%s", units_format_size(job->heap_bytes)));
        words_add(options, text_format("-Xmx%s", units_format_size(job->heap_bytes)));
    }
    for (size_t i = 0; i < spec->baselines->len; i++) {
        const Baseline *baseline = spec->baselines->pdata[i];
        if (!g_str_equal(baseline->name, configuration->vm)) continue;
        words_add_all(options, baseline->options);
        return &bench->baselines[i];
    }
    words_add_all(options, spec->options);
    // Defaults are spelt out too. The stats file then has a label to confirm on every axis, and adding
    // an axis to a spec keeps the runs already made at its default.
    for (size_t i = 0; i < configuration->levels->len; i++) {
        const Axis *axis = spec->axes->pdata[i];
        words_add(options, text_format("%s%s", axis->option, words_at(configuration->levels, i)));
    }
    return &bench->cupper;
}

const char *bench_identity(const Bench *bench, const Job *job) {
    g_autoptr(Words) parts = words_new();
    words_add(parts, add_vm_options(bench, job, parts)->digest);
    words_add(parts, job->subject->digest);
    // Two points that differ only in name still need samples of their own: that is how a configuration
    // is compared with itself.
    words_add(parts, job->subject->workload->name);
    words_add(parts, job->configuration->vm);
    words_add(parts, job->configuration->heap);
    const Spec *spec = bench->spec;
    if (spec->cpus) words_add(parts, text_format("%u CPUs", spec->cpus));
    if (spec->counters) words_add(parts, fingerprint_words(spec->counters));
    if (job->is_pilot) words_add(parts, "pilot");
    return fingerprint_words(parts);
}

bool bench_recall(const Bench *bench, const Job *job, uint32_t invocation, Recalled *run) {
    return record_find(bench->folder->database, bench_identity(bench, job), invocation,
                       bench->spec->timeout_seconds, run);
}

static const char *working_directory(const Bench *bench, const Workload *workload) {
    return workload->directory ? workload->directory : bench->folder->scratch;
}

Process *bench_execute(const Bench *bench, const Workload *workload, const Words *command, GError **error) {
    ProcessRequest request = {
        .command = words_vector(command),
        .directory = working_directory(bench, workload),
        .capture_directory = bench->folder->scratch,
        .timeout_seconds = bench->spec->timeout_seconds,
        .cpus = &bench->cpus,
        .counters = bench->counters,
        .journal_directory = bench->folder->scratch,
    };
    g_autoptr(Process) process = process_run(&request, error);
    // A run says nothing about its configuration if the disk filled or the VM was rebuilt under it.
    if (!process || !folder_check_space(bench->folder, error) ||
        !fingerprints_verify(bench->fingerprints, error))
        return NULL;
    return g_steal_pointer(&process);
}

static Words *command_for(const Bench *bench, const Job *job, const char *stats_path) {
    g_autoptr(Words) options = words_new();
    Words *command = words_new();
    words_add(command, add_vm_options(bench, job, options)->path);
    words_add_all(command, options);
    if (!configuration_is_baseline(job->configuration)) {
        words_add(command, text_format("-XX:StatsFile=%s", stats_path));
    }
    workload_add_to_command(job->subject->workload, command);
    return command;
}

// What a run may leave in the scratch folder for the lab to read.
enum { STATS, JOURNAL, CSV, REMAINS_COUNT };
static const char *const remains[REMAINS_COUNT] = {
    [STATS] = "stats.json", [JOURNAL] = "journal", [CSV] = RENAISSANCE_CSV};

// NULL unless it is a JSON object.
static json_t *parse_stats(const char *text) {
    json_t *stats = json_loads(text, 0, NULL);
    if (json_is_object(stats)) return stats;
    json_decref(stats);
    return NULL;
}

bool bench_run(const Bench *bench, const Job *job, uint32_t invocation, Measurement *measurement,
               GError **error) {
    const Workload *workload = job->subject->workload;
    const char *scratch = bench->folder->scratch;
    g_autoptr(Words) command = command_for(bench, job, files_join(scratch, remains[STATS]));
    // A lab that was killed may have left these, and they must not vouch for this run.
    for (size_t i = 0; i < REMAINS_COUNT; i++) unlink(files_join(scratch, remains[i]));
    g_autoptr(Process) process = bench_execute(bench, workload, command, error);
    g_autoptr(GBytes) stats_file = stream_take_file(files_join(scratch, remains[STATS]));
    g_autoptr(GBytes) journal = stream_take_file(files_join(scratch, remains[JOURNAL]));
    g_autoptr(GBytes) csv = stream_take_file(files_join(scratch, remains[CSV]));
    if (workload->check == CHECK_DACAPO) files_remove_tree(files_join(scratch, DACAPO_SCRATCH));
    if (!process) return false;

    g_autofree char *stats_text = stream_tail(stats_file, SIZE_MAX);
    json_auto_t *stats = parse_stats(stats_text);
    Evidence evidence = {
        .process = process,
        .stats = stats,
        .configuration = job->configuration,
        .heap_bytes = job->heap_bytes,
        .workload = workload,
        .hotspot_output = job->subject->hotspot_output,
        .renaissance_csv = csv,
        .journal = journal,
        .counters = bench->counters,
    };
    *measurement = verdict_reach(&evidence, invocation);

    g_autofree char *stdout_tail = stream_tail(process->out, STREAM_KEPT);
    g_autofree char *stderr_tail = stream_tail(process->err, STREAM_KEPT);
    Transcript transcript = {
        .identity = bench_identity(bench, job),
        .is_timed = job->is_timed,
        .machine = bench->machine,
        .load = machine_load(),
        .timeout_seconds = bench->spec->timeout_seconds,
        .command = escape_shell(command),
        .directory = working_directory(bench, workload),
        .stdout_tail = stdout_tail,
        .stderr_tail = stderr_tail,
        .stats = stats ? stats_text : NULL,
    };
    return record_run(bench->folder->database, measurement, &transcript, error);
}

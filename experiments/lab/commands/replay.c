// `replay`: shows one run's command and logs, and runs the command again. It records nothing.

#include "experiments/lab/base/error.h"
#include "experiments/lab/base/escape.h"
#include "experiments/lab/base/files.h"
#include "experiments/lab/base/stream.h"
#include "experiments/lab/commands/command.h"
#include "experiments/lab/run/pinning.h"
#include "experiments/lab/store/results_store.h"
#include "experiments/lab/store/schema.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const Point *point;
    const Measurement *measurement;
    Transcript transcript;
} Run;

static bool find_run(Database *database, const Results *results, const char *name, Run *run, GError **error) {
    for (size_t i = 0; i < results->plan->points->len; i++) {
        const Cell *cell = results_cell_at(results, i);
        for (size_t n = 0; n < cell->measurements->len; n++) {
            *run = (Run){.point = cell->point, .measurement = cell_measurement(cell, n)};
            uint32_t invocation = run->measurement->invocation;
            if (g_str_equal(name, plan_run_name(cell->point, invocation)) &&
                record_find_transcript(database, cell->point->identity, invocation, &run->transcript))
                return true;
        }
    }
    lab_fail(error, "there is no run '%s'; the column 'run' of runs.csv names them", name);
    return false;
}

static void print_stream(const char *title, const char *text) {
    if (*text) printf("\n--- %s\n%s%s", title, text, g_str_has_suffix(text, "\n") ? "" : "\n");
}

static void show(const Plan *plan, const Run *run) {
    const Configuration *configuration = plan_configuration(plan, run->point->configuration);
    const Measurement *measurement = run->measurement;
    printf("%s, %s, heap %s, invocation %u\n", words_at(plan->workloads, run->point->workload),
           configuration->label, configuration->heap, measurement->invocation);
    printf("outcome:   %s, %s\n", outcome_word(measurement->outcome),
           measurement->outcome == OUTCOME_OK ? text_format("%.0f ms", measurement->values[METRIC_WALL_MS])
                                              : measurement->detail);
    printf("machine:   %s\ndirectory: %s\ncommand:   %s\n", run->transcript.machine,
           run->transcript.directory, run->transcript.command);
    print_stream("recorded stdout", run->transcript.stdout_tail);
    print_stream("recorded stderr", run->transcript.stderr_tail);
}

static void warn_if_rebuilt(const Plan *plan, const Configuration *configuration, const char *path) {
    Fingerprints *fingerprints = fingerprints_new();
    Vm vm;
    bool is_baseline = configuration_is_baseline(configuration);
    const char *host_jdk = is_baseline ? NULL : vm_ask_host_jdk(path, NULL);
    bool is_known = is_baseline ? vm_identify_java(path, fingerprints, &vm, NULL)
                                : host_jdk && vm_identify_cupper(path, host_jdk, fingerprints, &vm, NULL);
    if (is_known &&
        g_strcmp0(vm.digest, plan_fact(plan, text_format("VM %s", configuration->vm), "digest")) != 0) {
        lab_say("%s is no longer the build that made this run", path);
    }
    fingerprints_free(fingerprints);
}

// The sweep's scratch folder may be gone or in use, so the stats file and a run made there move to `scratch`.
static Process *repeat(const Plan *plan, const Run *run, const char *scratch, GError **error) {
    g_auto(GStrv) recorded = NULL;
    if (!g_shell_parse_argv(run->transcript.command, NULL, &recorded, error)) return NULL;
    g_autoptr(Words) command = words_new();
    bool has_moved = configuration_is_baseline(plan_configuration(plan, run->point->configuration));
    for (char **word = recorded; *word; word++) {
        bool moves = !has_moved && g_str_has_prefix(*word, "-XX:StatsFile=");
        words_add(command, moves ? text_format("-XX:StatsFile=%s/stats.json", scratch) : *word);
        has_moved |= moves;
    }
    warn_if_rebuilt(plan, plan_configuration(plan, run->point->configuration), words_at(command, 0));
    cpu_set_t cpus;
    const char *list = plan_fact(plan, "machine", "CPUs of each run");
    ProcessRequest request = {
        .command = words_vector(command),
        .directory =
            g_str_has_suffix(run->transcript.directory, "/.scratch") ? scratch : run->transcript.directory,
        .timeout_seconds = run->transcript.timeout_seconds,
        .cpus = list && pinning_parse(list, &cpus) ? &cpus : NULL,
        .journal_directory = scratch,
    };
    return process_run(&request, error);
}

Status command_replay(const Arguments *arguments, GError **error) {
    g_autoptr(Database) database = schema_open_to_read(words_at(arguments->operands, 0), error);
    g_autoptr(Results) results = database ? results_store_read(database, METRICS_ONLY, error) : NULL;
    Run run;
    if (!results || !find_run(database, results, words_at(arguments->operands, 1), &run, error))
        return STATUS_CANNOT_PROCEED;
    // A sweep that starts meanwhile must not wait for this reader.
    g_clear_pointer(&database, database_close);
    show(results->plan, &run);
    fflush(stdout);
    if (arguments->options[OPTION_SHOW]) return STATUS_CLEAN;

    const char *scratch = files_make_temporary(error);
    g_autoptr(Process) process = scratch ? repeat(results->plan, &run, scratch, error) : NULL;
    if (!process) return STATUS_CANNOT_PROCEED;
    g_autofree char *out = stream_tail(process->out, SIZE_MAX);
    g_autofree char *err = stream_tail(process->err, SIZE_MAX);
    print_stream("stdout now", out);
    print_stream("stderr now", err);
    printf("\nNow: %s, after %.0f ms. Its files are in %s\n",
           process_succeeded(process) ? "exit status 0" : process_describe_failure(process),
           process->end.wall_ms, scratch);
    return process_succeeded(process) ? STATUS_CLEAN : STATUS_FAULT_FOUND;
}

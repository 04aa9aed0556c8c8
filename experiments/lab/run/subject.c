#include "experiments/lab/run/subject.h"

#include "experiments/lab/base/error.h"
#include "experiments/lab/base/escape.h"
#include "experiments/lab/base/stream.h"
#include "experiments/lab/store/record.h"

// A bundle packs the files of the user's own programs.
static void list_files(const Bench *bench, const char *path, Plan *plan) {
    g_autoptr(Words) files = fingerprints_files_of(bench->fingerprints, path);
    for (size_t i = 0; i < files->len; i++) {
        const char *file = words_at(files, i);
        WORDS_ADD(plan->files, file, fingerprints_take(bench->fingerprints, file, FOLDER_ALL_FILES, NULL));
    }
}

static bool add_files(const Bench *bench, const Workload *workload, const Words *paths, FolderRule rule,
                      Words *parts, Plan *plan, GError **error) {
    for (size_t i = 0; i < paths->len; i++) {
        const char *digest = fingerprints_take(bench->fingerprints, words_at(paths, i), rule, error);
        if (!digest) return false;
        words_add(parts, digest);
        if (workload->directory) list_files(bench, words_at(paths, i), plan);
        plan_add_fact(plan, text_format("workload %s", workload->name),
                      text_take(g_path_get_basename(words_at(paths, i))), digest);
    }
    return true;
}

// Files count by their contents and not their paths, so a project can be moved and its sweep resumed.
static const char *digest_of(const Bench *bench, const Workload *workload, Plan *plan, GError **error) {
    g_autoptr(Words) parts = words_new();
    words_add(parts, fingerprint_words(workload->jvm_options));
    words_add(parts, workload->main_class ? workload->main_class : "-jar");
    words_add(parts, fingerprint_words(workload->arguments));
    words_add(parts, text_format("%d %s", (int)workload->check, workload->expected));
    bool complete = add_files(bench, workload, workload->classpath, FOLDER_CODE_ONLY, parts, plan, error) &&
                    add_files(bench, workload, workload->inputs, FOLDER_ALL_FILES, parts, plan, error);
    return complete ? fingerprint_words(parts) : NULL;
}

static GBytes *run_on_hotspot(const Bench *bench, const Workload *workload, GError **error) {
    g_autoptr(Words) command = words_new();
    words_add(command, bench->hotspot);
    workload_add_to_command(workload, command);
    g_autoptr(Process) process = bench_execute(bench, workload, command, error);
    if (!process) return NULL;
    if (process_succeeded(process)) return g_bytes_ref(process->out);
    lab_fail(error, "workload '%s' fails on HotSpot, which is to say what it should print: %s\n  command: %s",
             workload->name, process_describe_failure(process), escape_shell(command));
    return NULL;
}

// Two runs catch a program that prints the time, before a whole sweep is spent on calling it wrong.
static GBytes *ask_hotspot(const Bench *bench, const Workload *workload, GError **error) {
    lab_say("running %s on HotSpot to learn what it should print", workload->name);
    g_autoptr(GBytes) first = run_on_hotspot(bench, workload, error);
    g_autoptr(GBytes) second = first ? run_on_hotspot(bench, workload, error) : NULL;
    if (!second) return NULL;
    size_t line = stream_first_difference(first, second);
    if (line == 0) return g_bytes_ref(first);
    lab_fail(error,
             "workload '%s' printed something else at line %zu when HotSpot ran it again; "
             "give it 'validate: exit-code' or 'validate: {contains: TEXT}'",
             workload->name, line);
    return NULL;
}

static GBytes *hotspot_output(const Bench *bench, const Workload *workload, const char *digest,
                              GError **error) {
    Vm hotspot;
    if (!vm_identify_java(bench->hotspot, bench->fingerprints, &hotspot, error)) return NULL;
    const char *identity = text_format("%s %s", hotspot.digest, digest);
    GBytes *known = record_find_expected_output(bench->folder->database, identity);
    if (known) return known;
    g_autoptr(GBytes) output = ask_hotspot(bench, workload, error);
    return output && record_expected_output(bench->folder->database, identity, output, error)
               ? g_bytes_ref(output)
               : NULL;
}

Subject *subject_prepare(const Bench *bench, const Workload *workload, Plan *plan, GError **error) {
    Subject subject = {.workload = workload, .digest = digest_of(bench, workload, plan, error)};
    if (!subject.digest) return NULL;
    const char *section = text_format("workload %s", workload->name);
    if (workload->arguments->len > 0)
        plan_add_fact(plan, section, "arguments", escape_shell(workload->arguments));
    plan_add_fact(plan, section, "digest", subject.digest);
    if (workload->check == CHECK_HOTSPOT) {
        subject.hotspot_output = hotspot_output(bench, workload, subject.digest, error);
        if (!subject.hotspot_output) return NULL;
    }
    return g_memdup2(&subject, sizeof subject);
}

void subject_free(Subject *subject) {
    g_bytes_unref(subject->hotspot_output);
    g_free(subject);
}

// `bundle`: packs a sweep's spec, data, report and provenance for artifact evaluation.

#include "experiments/lab/base/error.h"
#include "experiments/lab/base/escape.h"
#include "experiments/lab/base/files.h"
#include "experiments/lab/commands/command.h"
#include "experiments/lab/report/report.h"
#include "experiments/lab/store/results_store.h"
#include "experiments/lab/store/schema.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char readme[] =
    "This bundle holds one experiment made with cupper-lab, which its two scripts need. Put cupper-lab on "
    "the\n"
    "PATH, or name it in CUPPER_LAB.\n\n"
    "  results/report.html       the findings, the figures, and what ran where\n"
    "  results/report-figures/   each figure as PDF and SVG, with its numbers as CSV and LaTeX\n"
    "  results/runs.csv          a row for each run\n"
    "  results/results.db        the record from which all of those are made\n"
    "  experiment/               the spec, and the programs that it names\n"
    "  ./redraw                  makes the figures again from results.db; it needs no JVM\n"
    "  ./rerun                   runs a short version on this machine, into rerun-results/\n"
    "  sha256sum -c SHA256SUMS   checks the spec, the programs and results.db\n\n"
    "The short version has small inputs and two invocations, and changes one axis at a time. It shows that "
    "the\n"
    "experiment runs; it does not repeat its numbers. For that, run:\n\n"
    "  cupper-lab run experiment/bundled-spec.yaml --out full\n";

typedef struct {
    const char *root;
    Fingerprints *fingerprints;
    GString *sums;
    GString *readme;
} Bundle;

static const char *add_sum(Bundle *bundle, const char *name, GError **error) {
    const char *digest =
        fingerprints_take(bundle->fingerprints, files_join(bundle->root, name), FOLDER_ALL_FILES, error);
    // sha256sum marks a line whose name has escapes with a backslash.
    g_autoptr(GString) escaped = g_string_new(name);
    guint escapes = g_string_replace(escaped, "\\", "\\\\", 0);
    escapes += g_string_replace(escaped, "\n", "\\n", 0);
    if (digest) g_string_append_printf(bundle->sums, "%s%s  %s\n", escapes ? "\\" : "", digest, escaped->str);
    return digest;
}

static bool add_text(const Bundle *bundle, const char *name, const char *text, GError **error) {
    g_autoptr(GString) contents = g_string_new(text);
    return files_write(files_join(bundle->root, name), contents, error);
}

static bool add_script(const Bundle *bundle, const char *name, const char *arguments, GError **error) {
    const char *script = text_format(
        "#!/bin/sh\ncd \"$(dirname \"$0\")\" && exec \"${CUPPER_LAB:-cupper-lab}\" %s \"$@\"\n", arguments);
    return add_text(bundle, name, script, error) && (chmod(files_join(bundle->root, name), 0755) == 0 ||
                                                     lab_fail(error, "cannot make %s executable", name));
}

// Files under the spec's folder keep their places beside it. The others are only named.
static bool add_programs(Bundle *bundle, const Plan *plan, GError **error) {
    const char *folder = plan_fact(plan, "sweep", "folder of the spec");
    const char *prefix = folder ? text_format("%s/", folder) : NULL;
    if (!folder)
        g_string_append(bundle->readme,
                        "\nThe sweep did not record its programs' files, so none is packed.\n");
    for (size_t i = 0; i < plan->files->len; i += 2) {
        const char *path = files_absolute(words_at(plan->files, i));
        const char *recorded = words_at(plan->files, i + 1);
        if (!prefix || !g_str_has_prefix(path, prefix)) {
            lab_say("%s is outside the spec's folder, and is not packed", path);
            g_string_append_printf(bundle->readme, "\nA rerun also needs %s (SHA-256 %s).\n", path, recorded);
            continue;
        }
        const char *name = files_join("experiment", path + strlen(prefix));
        if (g_file_test(files_join(bundle->root, name), G_FILE_TEST_EXISTS)) continue;
        const char *digest =
            files_copy(path, files_join(bundle->root, name), error) ? add_sum(bundle, name, error) : NULL;
        if (!digest) return false;
        if (!g_str_equal(digest, recorded))
            return lab_fail(error, "%s has changed since the sweep; restore it, or run the sweep again",
                            path);
    }
    return true;
}

// The report is made from the copy, so the two agree even while the sweep goes on.
static Results *add_results(Bundle *bundle, const char *directory, GError **error) {
    const char *copy = files_join(bundle->root, "results");
    g_autoptr(Database) database = schema_open_to_read(directory, error);
    if (!database || !files_make_directory(copy, error)) return NULL;
    database_script(database, "COMMIT");
    database_copy_to(database, files_join(copy, "results.db"));
    g_autoptr(Results) results =
        database_check(database, error) ? results_store_load(copy, WITH_READINGS, error) : NULL;
    return results && report_publish(results, copy, NULL, error) &&
                   add_sum(bundle, "results/results.db", error)
               ? g_steal_pointer(&results)
               : NULL;
}

static bool fill(Bundle *bundle, const char *directory, bool *is_clean, GError **error) {
    g_autoptr(Results) results = add_results(bundle, directory, error);
    if (!results) return false;
    *is_clean = results_are_clean(results);
    const char *spec = "experiment/bundled-spec.yaml";
    if (plan_fact(results->plan, "sweep", "merged")) {
        g_string_append(bundle->readme, "\nThe results were merged from several specs, which that file holds "
                                        "one after another.\nTo rerun one, delete the others.\n");
    }
    return files_make_directory(files_join(bundle->root, "experiment"), error) &&
           add_text(bundle, spec, results->plan->spec_source, error) && add_sum(bundle, spec, error) &&
           add_programs(bundle, results->plan, error) &&
           add_script(bundle, "redraw", "report results", error) &&
           add_script(bundle, "rerun", text_format("run %s --out rerun-results --short", spec), error) &&
           add_text(bundle, "README", bundle->readme->str, error) &&
           add_text(bundle, "SHA256SUMS", bundle->sums->str, error);
}

static bool pack(const char *staging, const char *name, const char *archive, GError **error) {
    enum { TIMEOUT_SECONDS = 3600 };
    const char *tar = process_find_tool("tar", "tar", error);
    if (!tar) return false;
    const char *partial = text_format("%s.partial", archive);
    const char *const command[] = {tar,         "--create",  "--gzip",      "--force-local",
                                   "--owner=0", "--group=0", "--sort=name", "--no-unquote",
                                   "--file",    partial,     "--",          name,
                                   NULL};
    g_autoptr(Process) process = process_run(
        &(ProcessRequest){.command = command, .directory = staging, .timeout_seconds = TIMEOUT_SECONDS},
        error);
    if (process && process_succeeded(process) && rename(partial, archive) == 0) return true;
    if (process)
        lab_fail(error, "cannot write %s: %s", archive,
                 process_succeeded(process) ? g_strerror(errno) : process_describe_failure(process));
    unlink(partial);
    return false;
}

Status command_bundle(const Arguments *arguments, GError **error) {
    const char *archive = files_absolute(arguments->options[OPTION_OUT]);
    g_autofree char *name = g_path_get_basename(archive);
    if (!g_str_has_suffix(name, ".tar.gz") || name[0] == '.') {
        lab_fail(error, "--out must name a file such as artifact.tar.gz");
        return STATUS_CANNOT_PROCEED;
    }
    name[strlen(name) - strlen(".tar.gz")] = '\0';
    const char *staging = files_make_temporary(error);
    if (!staging) return STATUS_CANNOT_PROCEED;
    g_autoptr(GString) sums = g_string_new(NULL);
    g_autoptr(GString) text = g_string_new(readme);
    Bundle bundle = {files_join(staging, name), fingerprints_new(), sums, text};
    bool is_clean = false;
    bool packed = fill(&bundle, words_at(arguments->operands, 0), &is_clean, error) &&
                  pack(staging, name, archive, error);
    fingerprints_free(bundle.fingerprints);
    files_remove_tree(staging);
    if (!packed) return STATUS_CANNOT_PROCEED;
    printf("The bundle is %s%s\n", archive,
           is_clean ? "" : "\nSome of its runs failed or are missing, as its report says.");
    return is_clean ? STATUS_CLEAN : STATUS_FAULT_FOUND;
}

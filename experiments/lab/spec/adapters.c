#include "experiments/lab/spec/adapters.h"

#include "experiments/lab/base/files.h"
#include "experiments/lab/base/process.h"
#include "experiments/lab/base/stream.h"

#include <string.h>

// The lines of a jar's manifest, with the continued ones joined, or NULL.
static GStrv manifest_of(const char *jar, GError **error) {
    const char *unzip = process_find_tool("unzip", "unzip", error);
    if (!unzip) return NULL;
    // unzip takes these characters for wildcards, even in the name of the archive.
    g_autoptr(GString) name = g_string_new(jar);
    g_string_replace(name, "[", "[[]", 0);
    g_autoptr(Process) process = process_run_tool(
        (const char *const[]){unzip, "-p", name->str, "META-INF/MANIFEST.MF", NULL}, NULL, error);
    if (!process) return NULL;
    g_autofree char *raw = stream_tail(process->out, SIZE_MAX);
    g_autoptr(GString) text = g_string_new(raw);
    g_string_replace(text, "\r", "", 0);
    g_string_replace(text, "\n ", "", 0);
    return g_strsplit(text->str, "\n", -1);
}

static void add_exposures(const char *line, const char *attribute, const char *option, Words *options) {
    if (!g_str_has_prefix(line, attribute)) return;
    g_auto(GStrv) packages = g_strsplit(line + strlen(attribute), " ", -1);
    for (char **package = packages; *package; package++) {
        if (**package) words_add(options, text_format("%s=%s=ALL-UNNAMED", option, *package));
    }
}

// The callback must be on the class path, which rules out -jar. So this does what -jar would have done.
static void follow_manifest(Document *spec, const Node *jar, Workload *workload) {
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) lines = manifest_of(words_at(workload->classpath, 0), &error);
    for (char **line = lines; line && *line; line++) {
        if (g_str_has_prefix(*line, "Main-Class: "))
            workload->main_class = g_intern_string(*line + strlen("Main-Class: "));
        add_exposures(*line, "Add-Opens: ", "--add-opens", workload->jvm_options);
        add_exposures(*line, "Add-Exports: ", "--add-exports", workload->jvm_options);
    }
    if (!workload->main_class) {
        document_refuse(spec, jar, "cannot find DaCapo's main class: %s",
                        error ? error->message : "the manifest names none");
    }
}

void adapter_describe_dacapo(Document *spec, const Node *jar, const char *benchmark,
                             const char *suite_directory, SuiteSettings settings, Workload *workload) {
    follow_manifest(spec, jar, workload);
    workload->check = CHECK_DACAPO;
    workload->iterations = settings.iterations;
    words_add(workload->classpath, files_absolute(files_join(suite_directory, "../dacapo-callback.jar")));
    WORDS_ADD(workload->arguments, "-n", text_format("%u", settings.iterations), "-s");
    workload->size_argument = workload->arguments->len;
    WORDS_ADD(workload->arguments, settings.size, "--scratch-directory", DACAPO_SCRATCH, "-c",
              "cupper.probe.DacapoCallback");
    if (settings.threads) WORDS_ADD(workload->arguments, "-t", text_format("%u", settings.threads));
    words_add(workload->arguments, benchmark);
}

void adapter_describe_renaissance(const char *benchmark, SuiteSettings settings, Workload *workload) {
    workload->check = CHECK_RENAISSANCE;
    workload->iterations = settings.iterations;
    WORDS_ADD(workload->arguments, "-r", text_format("%u", settings.iterations), "--csv", RENAISSANCE_CSV,
              benchmark);
}

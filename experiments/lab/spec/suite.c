#include "experiments/lab/spec/suite.h"

enum { MOST_ITERATIONS = 1000000, MOST_THREADS = 4096 };

SuiteSettings suite_read_settings(Document *spec, const Node *mapping, const SuiteSettings *defaults) {
    static const char *const sizes[] = {"small", "default", "large", NULL};
    SuiteSettings base = defaults ? *defaults : (SuiteSettings){.size = "default", .iterations = 1};
    return (SuiteSettings){
        .size = document_choice(spec, document_get(spec, mapping, "size"), "size", sizes, base.size),
        .iterations = document_integer(spec, document_get(spec, mapping, "iterations"), 1, MOST_ITERATIONS,
                                       base.iterations),
        .threads =
            document_integer(spec, document_get(spec, mapping, "threads"), 1, MOST_THREADS, base.threads),
    };
}

static Words *read_list(Document *manifest, const Node *entry, const char *key) {
    return document_arguments(manifest, document_get(manifest, entry, key));
}

static void read_entry(Document *spec, const Node *name, Document *manifest, const Node *entry,
                       Workload *workload) {
    g_autoptr(Words) options = read_list(manifest, entry, "jvm_options");
    g_autoptr(Words) jars = read_list(manifest, entry, "classpath");
    g_autoptr(Words) packages = read_list(manifest, entry, "packages");
    words_add_all(workload->jvm_options, options);
    words_add_all(workload->classpath, jars);
    for (size_t i = 0; i < jars->len; i++) {
        if (g_file_test(words_at(jars, i), G_FILE_TEST_EXISTS)) continue;
        document_refuse(spec, name, "workload '%s' needs %s; install the Debian packages %s", workload->name,
                        words_at(jars, i), words_join(packages, " "));
    }
}

static void add_arguments(Workload *workload, const char *name, SuiteSettings settings) {
    words_add(workload->arguments, name);
    words_add(workload->arguments, "--size");
    workload->size_argument = workload->arguments->len;
    words_add(workload->arguments, settings.size);
    words_add(workload->arguments, "--iterations");
    words_add(workload->arguments, text_format("%u", settings.iterations));
    if (settings.threads == 0) return;
    words_add(workload->arguments, "--threads");
    words_add(workload->arguments, text_format("%u", settings.threads));
}

void suite_describe(Document *spec, const Node *name, const char *suite_directory, SuiteSettings settings,
                    Workload *workload) {
    workload->check = CHECK_SELF;
    workload->main_class = "cupper.suite.Main";
    words_add(workload->classpath, text_format("%s/suite.jar", suite_directory));
    add_arguments(workload, document_name(spec, name), settings);

    Document *manifest = document_open(text_format("%s/workloads.yaml", suite_directory));
    const Node *root = document_root(manifest);
    g_autoptr(GPtrArray) keys = document_keys(manifest, root);
    g_autoptr(Words) names = words_new();
    for (size_t i = 0; i < keys->len; i++) words_add(names, document_text(manifest, keys->pdata[i]));
    const char *known = root ? document_choice(spec, name, "workload", words_vector(names), NULL) : NULL;
    if (known) read_entry(spec, name, manifest, document_get(manifest, root, known), workload);

    g_autoptr(GError) error = NULL;
    if (!document_close(manifest, &error)) {
        document_refuse(spec, name, "cannot read the suite (ninja builds it): %s", error->message);
    }
}

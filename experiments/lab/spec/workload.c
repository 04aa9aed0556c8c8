#include "experiments/lab/spec/workload.h"

#include "experiments/lab/spec/adapters.h"
#include "experiments/lab/spec/options.h"
#include "experiments/lab/spec/suite.h"

#define SUITE_KEYS "suite", "dacapo", "renaissance", "benchmark", "size", "iterations", "threads"
#define PROGRAM_KEYS "classpath", "main", "jar", "args", "inputs", "validate"

static void add_existing_path(Document *spec, const Node *node, const char *written, Words *paths) {
    const char *path = document_path(spec, node, written);
    // A class path entry "lib/*" stands for the jars in lib.
    const char *needed = g_str_has_suffix(path, "/*") ? text_take(g_path_get_dirname(path)) : path;
    if (!g_file_test(needed, G_FILE_TEST_EXISTS)) {
        document_refuse(spec, node, "%s does not exist (relative paths start at the spec's folder)", needed);
    }
    words_add(paths, path);
}

// Each item may itself be several paths with colons between them, as on a command line.
static void read_paths(Document *spec, const Node *node, Words *paths) {
    g_autoptr(GPtrArray) items = document_items(spec, node);
    for (size_t i = 0; i < items->len; i++) {
        g_auto(GStrv) parts = g_strsplit(document_name(spec, items->pdata[i]), ":", -1);
        for (char **part = parts; *part; part++) add_existing_path(spec, items->pdata[i], *part, paths);
    }
}

static void read_check(Document *spec, const Node *node, Workload *workload) {
    static const char *const words[] = {"hotspot", "exit-code", NULL};
    static const char *const keys[] = {"stdout", "contains", NULL};
    if (!document_is_mapping(node)) {
        const char *word = document_choice(spec, node, "validation", words, "hotspot");
        workload->check = g_str_equal(word, "hotspot") ? CHECK_HOTSPOT : CHECK_EXIT_CODE;
        return;
    }
    document_allow_keys(spec, node, keys);
    const Node *whole = document_get(spec, node, "stdout");
    const Node *part = document_get(spec, node, "contains");
    if (!whole == !part) document_refuse(spec, node, "give 'validate' either 'stdout' or 'contains'");
    workload->check = whole ? CHECK_STDOUT : CHECK_CONTAINS;
    workload->expected = whole ? document_text(spec, whole) : document_name(spec, part);
}

static void read_program(Document *spec, const Node *entry, Workload *workload) {
    const Node *jar = document_get(spec, entry, "jar");
    const Node *classpath = document_get(spec, entry, "classpath");
    const Node *main_class = document_get(spec, entry, "main");
    if (jar ? classpath || main_class : !classpath || !main_class) {
        document_refuse(spec, entry, "workload '%s' needs either 'jar', or 'classpath' and 'main'",
                        workload->name);
    }
    if (jar) add_existing_path(spec, jar, document_name(spec, jar), workload->classpath);
    if (main_class) workload->main_class = document_name(spec, main_class);
    read_paths(spec, classpath, workload->classpath);
    if (workload->classpath->len == 0) document_refuse(spec, classpath, "the class path is empty");
    read_paths(spec, document_get(spec, entry, "inputs"), workload->inputs);
    g_autoptr(Words) arguments = document_arguments(spec, document_get(spec, entry, "args"));
    words_add_all(workload->arguments, arguments);
    read_check(spec, document_get(spec, entry, "validate"), workload);
    workload->directory = document_directory(spec);
}

// The first of the keys that the entry has, or NULL.
static const char *first_key_of(Document *spec, const Node *entry, const char *const *keys) {
    while (*keys && !document_get(spec, entry, *keys)) keys++;
    return *keys;
}

static bool is_own_program(Document *spec, const Node *entry) {
    const char *program_key = first_key_of(spec, entry, (const char *const[]){PROGRAM_KEYS, NULL});
    const char *suite_key = first_key_of(spec, entry, (const char *const[]){SUITE_KEYS, NULL});
    if (program_key && suite_key) {
        document_refuse(spec, entry, "'%s' is for the suite and '%s' for a program of your own; use one kind",
                        suite_key, program_key);
    }
    return program_key != NULL;
}

static void read_benchmark(Document *spec, const Node *entry, const Node *name, const char *suite_directory,
                           Workload *workload) {
    SuiteSettings shared = suite_read_settings(spec, document_root(spec), NULL);
    SuiteSettings settings = suite_read_settings(spec, entry, &shared);
    const Node *suite = document_get(spec, entry, "suite");
    const Node *dacapo = document_get(spec, entry, "dacapo");
    const Node *renaissance = document_get(spec, entry, "renaissance");
    const Node *benchmark = document_get(spec, entry, "benchmark");
    const Node *jar = dacapo ? dacapo : renaissance;
    if (!!suite + !!dacapo + !!renaissance > 1)
        document_refuse(spec, entry, "give only one of 'suite', 'dacapo' and 'renaissance'");
    if (!jar) {
        if (benchmark)
            document_refuse(spec, benchmark,
                            "'benchmark' needs 'dacapo' or 'renaissance', the path of a jar");
        suite_describe(spec, suite ? suite : name, suite_directory, settings, workload);
        return;
    }
    add_existing_path(spec, jar, document_name(spec, jar), workload->classpath);
    const char *chosen = document_name(spec, benchmark ? benchmark : name);
    if (dacapo) {
        adapter_describe_dacapo(spec, jar, chosen, suite_directory, settings, workload);
        return;
    }
    const char *unused = first_key_of(spec, entry, (const char *const[]){"size", "threads", NULL});
    if (unused) document_refuse(spec, entry, "Renaissance takes no '%s'", unused);
    adapter_describe_renaissance(chosen, settings, workload);
}

Workload *workload_read(Document *spec, const Node *entry, const char *suite_directory) {
    static const char *const keys[] = {"name", "jvm_options", SUITE_KEYS, PROGRAM_KEYS, NULL};
    const Node *name = entry;
    if (document_is_mapping(entry)) {
        document_allow_keys(spec, entry, keys);
        name = document_require(spec, entry, "name");
    }
    Workload *workload = g_malloc(sizeof *workload);
    *workload = (Workload){
        .name = document_name(spec, name),
        .jvm_options = words_new(),
        .classpath = words_new(),
        .arguments = words_new(),
        .inputs = words_new(),
        .expected = "",
    };
    if (is_own_program(spec, entry)) {
        read_program(spec, entry, workload);
    } else {
        read_benchmark(spec, entry, name, suite_directory, workload);
    }
    g_autoptr(Words) options = options_read(spec, document_get(spec, entry, "jvm_options"), false);
    words_add_all(workload->jvm_options, options);
    return workload;
}

void workload_add_to_command(const Workload *workload, Words *command) {
    words_add_all(command, workload->jvm_options);
    words_add(command, workload->main_class ? "-cp" : "-jar");
    words_add(command, words_join(workload->classpath, ":"));
    if (workload->main_class) words_add(command, workload->main_class);
    words_add_all(command, workload->arguments);
}

void workload_free(Workload *workload) {
    words_free(workload->jvm_options);
    words_free(workload->classpath);
    words_free(workload->arguments);
    words_free(workload->inputs);
    g_free(workload);
}

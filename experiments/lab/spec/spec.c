#include "experiments/lab/spec/spec.h"

#include "experiments/lab/base/counters.h"
#include "experiments/lab/base/units.h"
#include "experiments/lab/spec/axes.h"
#include "experiments/lab/spec/design.h"
#include "experiments/lab/spec/options.h"
#include "experiments/lab/spec/suite.h"

enum { DEFAULT_INVOCATIONS = 5, MOST_INVOCATIONS = 1000000, DEFAULT_SEED = 1, DEFAULT_TIMEOUT_SECONDS = 600 };
enum { MOST_CPUS = 1024, SHORT_INVOCATIONS = 2 };

static const char *const spec_keys[] = {
    "name",      "workloads",  "axes",    "design",   "heap", "minimum_heap_gc", "invocations",
    "size",      "iterations", "threads", "timeout",  "seed", "options",         "exclude",
    "baselines", "measure",    "cpus",    "counters", NULL,
};

static void claim_name(Document *document, const Node *node, Words *taken, const char *name) {
    if (words_contain(taken, name)) {
        document_refuse(document, node, "the name '%s' is taken; choose another", name);
    }
    words_add(taken, name);
}

static GPtrArray *read_workloads(Document *document, const Node *list, const char *suite_directory) {
    GPtrArray *workloads = g_ptr_array_new_with_free_func((GDestroyNotify)workload_free);
    g_autoptr(Words) names = words_new();
    g_autoptr(GPtrArray) items = document_items(document, list);
    if (items->len == 0) document_refuse(document, list, "'workloads' has no values");
    for (size_t i = 0; i < items->len; i++) {
        Workload *workload = workload_read(document, items->pdata[i], suite_directory);
        claim_name(document, items->pdata[i], names, workload->name);
        g_ptr_array_add(workloads, workload);
    }
    return workloads;
}

static void baseline_free(void *data) {
    Baseline *baseline = data;
    words_free(baseline->options);
    g_free(baseline);
}

static const char *read_java(Document *document, const Node *node) {
    if (!node) return NULL;
    const char *java = document_path(document, node, document_name(document, node));
    if (!g_file_test(java, G_FILE_TEST_IS_REGULAR) || !g_file_test(java, G_FILE_TEST_IS_EXECUTABLE)) {
        document_refuse(document, node, "%s is not a program; give the path of a JDK's bin/java", java);
    }
    return java;
}

static GPtrArray *read_baselines(Document *document, const Node *list) {
    static const char *const keys[] = {"name", "java", "options", NULL};
    GPtrArray *baselines = g_ptr_array_new_with_free_func(baseline_free);
    g_autoptr(Words) names = words_new();
    words_add(names, CUPPER_VM_NAME);
    g_autoptr(GPtrArray) items = document_items(document, list);
    for (size_t i = 0; i < items->len; i++) {
        const Node *entry = items->pdata[i];
        document_allow_keys(document, entry, keys);
        Baseline *baseline = g_malloc(sizeof *baseline);
        baseline->name = document_name(document, document_require(document, entry, "name"));
        baseline->java = read_java(document, document_get(document, entry, "java"));
        baseline->options = options_read(document, document_get(document, entry, "options"), true);
        claim_name(document, entry, names, baseline->name);
        g_ptr_array_add(baselines, baseline);
    }
    return baselines;
}

static double read_timeout(Document *document, const Node *node) {
    double seconds = DEFAULT_TIMEOUT_SECONDS;
    if (node && !units_parse_duration(document_name(document, node), &seconds)) {
        document_refuse(document, node, "timeout '%s' is not a time such as 90s, 10m or 2h",
                        document_text(document, node));
    }
    return seconds;
}

static Design read_design(Document *document, const Node *node) {
    static const char *const designs[] = {"product", "one-at-a-time", NULL};
    const char *word = document_choice(document, node, "design", designs, "product");
    return g_str_equal(word, "product") ? DESIGN_PRODUCT : DESIGN_ONE_AT_A_TIME;
}

static Words *read_counters(Document *document, const Node *list) {
    if (!list) return NULL;
    Words *counters = words_new();
    g_autoptr(Words) known = counters_known();
    g_autoptr(GPtrArray) items = document_items(document, list);
    for (size_t i = 0; i < items->len; i++) {
        const char *name = document_choice(document, items->pdata[i], "counter", words_vector(known), NULL);
        if (name) words_add_once(counters, name);
    }
    return counters;
}

// The two harnesses do much besides the benchmark, such as checking their data and collecting between
// iterations.
static Span read_span(Document *document, const Node *node, const GPtrArray *workloads) {
    const char *const words[] = {span_words[SPAN_PROCESS], span_words[SPAN_LAST_ITERATION], NULL};
    Span usual = SPAN_PROCESS;
    for (size_t i = 0; i < workloads->len; i++) {
        Check check = ((const Workload *)workloads->pdata[i])->check;
        if (check == CHECK_DACAPO || check == CHECK_RENAISSANCE) usual = SPAN_LAST_ITERATION;
    }
    const char *word = document_choice(document, node, "measure", words, words[usual]);
    return g_str_equal(word, words[SPAN_PROCESS]) ? SPAN_PROCESS : SPAN_LAST_ITERATION;
}

static void read_settings(Document *document, const Node *root, const Modules *modules, Spec *spec) {
    const Node *invocations = document_get(document, root, "invocations");
    const Node *collector = document_get(document, root, "minimum_heap_gc");
    spec->design = read_design(document, document_get(document, root, "design"));
    spec->invocations = document_integer(document, invocations, 1, MOST_INVOCATIONS, DEFAULT_INVOCATIONS);
    spec->seed =
        document_integer(document, document_get(document, root, "seed"), 0, UINT32_MAX, DEFAULT_SEED);
    spec->cpus = document_integer(document, document_get(document, root, "cpus"), 1, MOST_CPUS, 0);
    spec->counters = read_counters(document, document_get(document, root, "counters"));
    spec->timeout_seconds = read_timeout(document, document_get(document, root, "timeout"));
    spec->options = options_read(document, document_get(document, root, "options"), false);
    spec->minimum_heap_gc = document_choice(
        document, collector, "gc module", words_vector(modules->values[AXIS_GC]), modules->defaults[AXIS_GC]);
    // The workloads read these for themselves, but a mistake is refused even if none is from the suite.
    suite_read_settings(document, root, NULL);
}

static void require_something_to_run(Document *document, const Node *exclusions, const Spec *spec) {
    if (!exclusions || spec->axes->len > MOST_AXES) return;
    g_autoptr(GPtrArray) configurations = design_configurations(spec);
    if (configurations->len == 0) {
        document_refuse(document, exclusions, "the exclusions leave nothing to run");
    }
}

Spec *spec_read(const char *path, const Modules *modules, const char *suite_directory, GError **error) {
    Document *document = document_open(path);
    const Node *root = document_root(document);
    document_allow_keys(document, root, spec_keys);
    const Node *name = document_get(document, root, "name");
    const Node *exclusions = document_get(document, root, "exclude");

    Spec *spec = g_malloc0(sizeof *spec);
    spec->name = name ? document_name(document, name) : text_take(g_filename_display_basename(path));
    spec->source = document_source(document);
    spec->axes = axes_read(document, document_get(document, root, "axes"), modules);
    spec->heaps = axes_read_heaps(document, document_get(document, root, "heap"));
    read_settings(document, root, modules, spec);
    spec->workloads =
        read_workloads(document, document_require(document, root, "workloads"), suite_directory);
    spec->directory = document_directory(document);
    spec->span = read_span(document, document_get(document, root, "measure"), spec->workloads);
    spec->baselines = read_baselines(document, document_get(document, root, "baselines"));
    spec->exclusions = axes_read_exclusions(document, exclusions, spec);
    require_something_to_run(document, exclusions, spec);

    if (document_close(document, error)) return spec;
    spec_free(spec);
    return NULL;
}

void spec_amend(Spec *spec, const char *change) {
    spec->amendment = spec->amendment ? text_format("%s, and %s", spec->amendment, change) : change;
}

void spec_shorten(Spec *spec) {
    spec_amend(spec, "the short version");
    spec->invocations = MIN(spec->invocations, SHORT_INVOCATIONS);
    spec->design = DESIGN_ONE_AT_A_TIME;
    if (spec->heaps->len > 2) g_ptr_array_remove_range(spec->heaps, 1, spec->heaps->len - 2);
    for (size_t i = 0; i < spec->workloads->len; i++) {
        Workload *workload = spec->workloads->pdata[i];
        if (workload->size_argument) workload->arguments->pdata[workload->size_argument] = (char *)"small";
    }
}

const Heap *spec_heap(const Spec *spec, const char *label) {
    for (size_t i = 0; i < spec->heaps->len; i++) {
        const Heap *heap = spec->heaps->pdata[i];
        if (g_str_equal(heap->label, label)) return heap;
    }
    g_assert_not_reached();
}

void spec_free(Spec *spec) {
    g_ptr_array_unref(spec->workloads);
    g_ptr_array_unref(spec->axes);
    g_ptr_array_unref(spec->heaps);
    g_ptr_array_unref(spec->baselines);
    g_ptr_array_unref(spec->exclusions);
    words_free(spec->options);
    words_free(spec->counters);
    g_free(spec);
}

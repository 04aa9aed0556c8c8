#include "experiments/lab/run/minimum_heap.h"

#include "experiments/lab/base/error.h"
#include "experiments/lab/base/units.h"
#include "experiments/lab/run/heap_search.h"

typedef struct {
    const Bench *bench;
    Job job;
    const char *latest_detail; // Of the latest run really made, or NULL if all were on record.
} Prober;

static bool tells_about_the_heap(Outcome outcome) {
    return outcome == OUTCOME_OK || outcome == OUTCOME_OOM || outcome == OUTCOME_TIMEOUT;
}

static bool probe(void *context, uint32_t megabytes, uint32_t attempt, Outcome *outcome, GError **error) {
    Prober *prober = context;
    prober->job.heap_bytes = megabytes * MEGABYTE;
    // Any other outcome is tried again, or one crash would end every later search in this folder.
    Recalled known;
    if (bench_recall(prober->bench, &prober->job, attempt, &known) && tells_about_the_heap(known.outcome)) {
        *outcome = known.outcome;
        return true;
    }

    g_auto(Measurement) run = {0};
    if (!bench_run(prober->bench, &prober->job, attempt, &run, error)) return false;
    lab_say("minimum heap of %s under %s: %u MB gives %s", prober->job.subject->workload->name,
            prober->job.configuration->label, megabytes, outcome_word(run.outcome));
    prober->latest_detail = run.detail;
    *outcome = run.outcome;
    if (tells_about_the_heap(run.outcome) || run.outcome == OUTCOME_UNSUPPORTED) return true;
    return lab_fail(error, "with %u MB the outcome is %s", megabytes, outcome_word(run.outcome));
}

static Configuration *probe_configuration(const Bench *bench, const char *gc) {
    Configuration *configuration = configuration_new(CUPPER_VM_NAME, gc, "probe");
    for (size_t axis = 0; axis < MODULE_AXIS_COUNT; axis++) {
        words_add(configuration->levels, axis == AXIS_GC ? gc : bench->modules->defaults[axis]);
    }
    return configuration;
}

static const char *search_identity(const Bench *bench, const Subject *subject, const char *gc) {
    g_autoptr(Configuration) configuration = probe_configuration(bench, gc);
    return bench_identity(bench, &(Job){.subject = subject, .configuration = configuration});
}

bool minimum_heap_is_known(const Bench *bench, const Subject *subject, const char *gc) {
    const char *workload = subject->workload->name;
    HeapSearchRecord search;
    if (!record_find_heap_search(bench->folder->database, workload, gc, &search)) return false;
    if (g_str_equal(search.identity, search_identity(bench, subject, gc))) return true;
    lab_say("the minimum heap of %s under %s, %s, is stale: the VM, the workload or the options have changed",
            workload, gc, units_format_size(search.bytes));
    return false;
}

bool minimum_heap_find(const Bench *bench, const Subject *subject, const char *gc, MinimumHeap *heap,
                       GError **error) {
    const char *workload = subject->workload->name;
    bool is_known = minimum_heap_is_known(bench, subject, gc);
    g_autoptr(Configuration) configuration = probe_configuration(bench, gc);
    Prober prober = {bench, {.subject = subject, .configuration = configuration}, NULL};
    HeapSearchResult found;
    g_autoptr(GError) cause = NULL;
    if (!heap_search(probe, &prober, &found, &cause)) {
        const char *detail =
            prober.latest_detail && *prober.latest_detail ? text_format(" (%s)", prober.latest_detail) : "";
        return lab_fail(error, "cannot find the minimum heap of %s under %s: %s%s", workload, gc,
                        cause->message, detail);
    }
    *heap = (MinimumHeap){workload, gc, found.megabytes * MEGABYTE, found.is_exact};
    HeapSearchRecord search = {search_identity(bench, subject, gc), heap->bytes};
    return (is_known && !prober.latest_detail) ||
           record_heap_search(bench->folder->database, workload, gc, search, error);
}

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
    if (bench_recall(prober->bench, &prober->job, attempt, outcome) && tells_about_the_heap(*outcome)) {
        return true;
    }

    Measurement run;
    if (!bench_run(prober->bench, &prober->job, attempt, &run, error)) return false;
    lab_say("minimum heap of %s: %u MB gives %s", prober->job.subject->workload->name, megabytes,
            outcome_word(run.outcome));
    prober->latest_detail = run.detail;
    *outcome = run.outcome;
    if (tells_about_the_heap(run.outcome) || run.outcome == OUTCOME_UNSUPPORTED) return true;
    return lab_fail(error, "with %u MB the outcome is %s", megabytes, outcome_word(run.outcome));
}

bool minimum_heap_find(const Bench *bench, const Subject *subject, const char *gc, MinimumHeap *heap,
                       GError **error) {
    const char *workload = subject->workload->name;
    g_autoptr(Configuration) configuration = configuration_new(CUPPER_VM_NAME, gc, "probe");
    for (size_t axis = 0; axis < MODULE_AXIS_COUNT; axis++) {
        words_add(configuration->levels, axis == AXIS_GC ? gc : bench->modules->defaults[axis]);
    }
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
    return true;
}

#include "gc/collection.h"

#include <inttypes.h>
#include <stdio.h>

#include "core/base/options.h"
#include "core/base/os.h"
#include "gc/pages.h"

const char *const phase_names[PHASE_COUNT] = {"stop",       "prepare", "roots",   "trace",
                                              "references", "reclaim", "compact", "verify"};
const char *const pause_kind_names[PAUSE_KIND_COUNT] = {"full",         "young", "final-mark",
                                                        "initial-mark", "flush", "wait"};
CollectionTotals collection_totals[2];
Collections collection_history;
void (*_Atomic collection_observer)(const Collection *collection);

void collection_end_phase(Collection *collection, Phase phase) {
    int64_t elapsed = clock_uptime() - collection->start;
    collection->phases[phase] += elapsed - collection->duration;
    collection->duration = elapsed;
}

uint64_t collection_number(void) {
    return collection_totals[false].count + collection_totals[true].count;
}

static void print(const Collection *collection) {
    static const char *const titles[PAUSE_KIND_COUNT] = {"Full",         "Young", "Final Mark",
                                                         "Initial Mark", "Flush", "Wait"};
    double end = (double)(collection->start + collection->duration) / 1e9;
    for (Phase phase = 0; options.log_gc_phases && phase < PHASE_COUNT; phase++) {
        if (collection->phases[phase] == 0) continue;
        printf("[%.3fs][info][gc,phases] GC(%" PRIu64 ") %s %.3fms\n", end, collection_number(),
               phase_names[phase], (double)collection->phases[phase] / 1e6);
    }
    printf("[%.3fs][info][gc] GC(%" PRIu64 ") Pause %s (%s) %zuM->%zuM(%zuM) %.3fms\n", end,
           collection_number(), titles[collection->kind], collection->cause, collection->bytes_before / MB,
           collection->bytes_after / MB, align_up(pages_limit(), MB) / MB,
           (double)collection->duration / 1e6);
    fflush(stdout);
}

void collection_record(const Collection *collection) {
    if (options.log_gc || options.log_gc_phases) print(collection);
    if (options.stats_file != NULL || options.timeline_file != NULL)
        vector_push(&collection_history, *collection);
    CollectionTotals *totals = &collection_totals[!collection_is_young(collection)];
    totals->duration += collection->duration - collection->phases[PHASE_STOP];
    if (!collection_is_complete(collection)) return;
    totals->count++;
    totals->last = *collection;
    if (collection_observer != NULL) collection_observer(collection);
}

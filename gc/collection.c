#include "gc/collection.h"

#include <inttypes.h>
#include <stdio.h>

#include "core/base/options.h"
#include "core/base/os.h"
#include "gc/pages.h"

const char *const phase_names[PHASE_COUNT] = {"stop",       "prepare", "roots", "trace",
                                              "references", "reclaim", "verify"};
CollectionTotals collection_totals[2];
Collections collection_history;
void (*_Atomic collection_observer)(const Collection *collection);

void collection_end_phase(Collection *collection, Phase phase) {
    int64_t elapsed = clock_uptime() - collection->start;
    collection->phases[phase] += elapsed - collection->duration;
    collection->duration = elapsed;
}

void collection_record(const Collection *collection) {
    uint64_t number = collection_totals[false].count + collection_totals[true].count;
    collection_totals[collection->full].count++;
    collection_totals[collection->full].duration += collection->duration;
    collection_totals[collection->full].last = *collection;
    if (collection_observer != NULL) collection_observer(collection);
    if (options.stats_file != NULL) vector_push(&collection_history, *collection);
    if (!options.log_gc) return;
    printf("[%.3fs][info][gc] GC(%" PRIu64 ") Pause %s (%s) %zuM->%zuM(%zuM) %.3fms\n",
           (double)(collection->start + collection->duration) / 1e9, number,
           collection->full ? "Full" : "Young", collection->cause, collection->bytes_before / MB,
           collection->bytes_after / MB, align_up(pages_limit(), MB) / MB,
           (double)collection->duration / 1e6);
    fflush(stdout);
}

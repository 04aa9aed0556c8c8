// `minheap`: finds the minimum heap of each workload under each of the spec's collectors.

#include "experiments/lab/base/error.h"
#include "experiments/lab/commands/command.h"
#include "experiments/lab/report/report.h"
#include "experiments/lab/report/tables.h"
#include "experiments/lab/run/minimum_heap.h"

Status command_minheap(const Arguments *arguments, GError **error) {
    g_auto(Study) study = {0};
    if (!study_begin(&study, arguments, error) || !study_open(&study, arguments, error))
        return STATUS_CANNOT_PROCEED;
    Sweep *sweep = study.sweep;
    g_autoptr(Words) collectors = sweep_collectors(sweep);
    Status status = STATUS_CLEAN;
    for (size_t w = 0; w < sweep->subjects->len; w++) {
        for (size_t i = 0; i < collectors->len; i++) {
            MinimumHeap heap;
            g_autoptr(GError) failure = NULL;
            if (minimum_heap_find(&sweep->bench, sweep->subjects->pdata[w], words_at(collectors, i), &heap,
                                  &failure)) {
                g_array_append_val(sweep->plan->minimum_heaps, heap);
            } else {
                lab_say("%s", failure->message);
                status = STATUS_FAULT_FOUND;
            }
        }
    }
    if (sweep->plan->minimum_heaps->len > 0) report_print_table(tables_minimum_heaps(sweep->plan));
    return status;
}

// `report`: makes every output again from results.db.

#include "experiments/lab/report/report.h"
#include "experiments/lab/base/files.h"
#include "experiments/lab/commands/command.h"
#include "experiments/lab/store/results_store.h"

#include <stdio.h>

Status command_report_on(const char *directory, GError **error) {
    g_autoptr(Results) results = results_store_load(directory, WITH_READINGS, error);
    g_autoptr(GString) summary = g_string_new(NULL);
    bool published = results && report_publish(results, directory, summary, error);
    // The summary comes last, so that the files exist even if it is piped into a reader that quits.
    fputs(summary->str, stdout);
    if (!published) return STATUS_CANNOT_PROCEED;
    printf("\nThe report is %s\n", files_join(directory, "report.html"));
    return results_are_clean(results) ? STATUS_CLEAN : STATUS_FAULT_FOUND;
}

Status command_report(const Arguments *arguments, GError **error) {
    return command_report_on(words_at(arguments->operands, 0), error);
}

// `merge`: gathers the runs of several folders in one.

#include "experiments/lab/analysis/lineup.h"
#include "experiments/lab/base/error.h"
#include "experiments/lab/base/files.h"
#include "experiments/lab/commands/command.h"
#include "experiments/lab/model/plan_union.h"
#include "experiments/lab/store/plan_store.h"
#include "experiments/lab/store/schema.h"
#include "experiments/lab/store/transfer.h"

// Labels name the axes that vary, and more may vary now.
static void relabel(Plan *plan) {
    for (size_t i = 0; i < plan->configurations->len; i++) {
        Configuration *configuration = plan->configurations->pdata[i];
        configuration->label = lineup_label(plan, configuration, UINT64_MAX);
    }
}

static bool merge_one(Database *target, const char *directory, GError **error) {
    g_autoptr(Database) source = schema_open_to_read(directory, error);
    g_autoptr(Plan) theirs = source ? plan_store_load(source, error) : NULL;
    if (!theirs) return false;
    g_autoptr(Plan) plan = plan_store_load(plan_store_has_plan(target) ? target : source, error);
    if (!plan) return false;
    guint known = plan->configurations->len;
    if (!plan_unite(plan, theirs, error)) {
        g_prefix_error(error, "cannot merge %s: ", directory);
        return false;
    }
    if (plan->configurations->len > known) relabel(plan);
    Transferred done;
    if (!transfer_runs(source, target, TRANSFER_MERGE, plan->invocations, &done, error)) return false;
    plan->invocations = MAX(MAX(plan->invocations, theirs->invocations), done.last_round);
    lab_say("%s: %s", directory, text_count(done.copied, "new run"));
    return plan_store_save(target, plan, error);
}

Status command_merge(const Arguments *arguments, GError **error) {
    g_autoptr(Folder) folder = folder_claim(arguments->options[OPTION_OUT], error);
    if (!folder) return STATUS_CANNOT_PROCEED;
    for (size_t i = 0; i < arguments->operands->len; i++) {
        const char *directory = words_at(arguments->operands, i);
        if (files_absolute(directory) != folder->directory && !merge_one(folder->database, directory, error))
            return STATUS_CANNOT_PROCEED;
    }
    return command_report_on(arguments->options[OPTION_OUT], error);
}

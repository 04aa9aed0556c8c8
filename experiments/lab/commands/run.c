// `run`: makes a sweep's runs, here or through Slurm, and reports on them.

#include "experiments/lab/base/error.h"
#include "experiments/lab/base/files.h"
#include "experiments/lab/commands/command.h"
#include "experiments/lab/run/slurm.h"
#include "experiments/lab/store/plan_store.h"

#include <string.h>

enum { MOST_SHARDS = 1000 };

static bool parse_count(const char *text, uint32_t *count) {
    guint64 value = 0;
    bool parsed = g_ascii_string_to_unsigned(text, 10, 1, MOST_SHARDS, &value, NULL);
    *count = (uint32_t)value;
    return parsed;
}

static bool parse_sharding(const Arguments *arguments, Shard *shard, uint32_t *shard_count, GError **error) {
    const char *const *options = arguments->options;
    if (!options[OPTION_SLURM] && (options[OPTION_SHARDS] || options[OPTION_SBATCH]))
        return lab_fail(error, "--shards and --sbatch need --slurm");
    if (options[OPTION_SLURM] && !slurm_check_options(arguments->sbatch_options, error)) return false;
    if (options[OPTION_SHARDS] && !parse_count(options[OPTION_SHARDS], shard_count))
        return lab_fail(error, "--shards takes a number from 1 to %d", MOST_SHARDS);
    if (!options[OPTION_SHARD]) return true;
    g_auto(GStrv) parts = g_strsplit(options[OPTION_SHARD], "/", -1);
    bool parsed = g_strv_length(parts) == 2 && parse_count(parts[0], &shard->index) &&
                  parse_count(parts[1], &shard->count);
    return (parsed && shard->index-- <= shard->count) ||
           lab_fail(error, "--shard takes K/N, with K from 1 to N");
}

static bool run_on_slurm(const Study *study, const Arguments *arguments, uint32_t shard_count,
                         GError **error) {
    g_autoptr(Words) task = words_new();
    WORDS_ADD(task, text_take(g_file_read_link("/proc/self/exe", NULL)), "run",
              files_absolute(words_at(arguments->operands, 0)), "--vm", command_vm(arguments));
    if (arguments->options[OPTION_SHORT]) words_add(task, "--short");
    // The seed holds the pilot, so each task trims the sweep in the same way.
    if (arguments->options[OPTION_BUDGET]) WORDS_ADD(task, "--budget", arguments->options[OPTION_BUDGET]);
    return slurm_run(study->sweep, &(SlurmRequest){task, arguments->sbatch_options, shard_count}, error);
}

Status command_run(const Arguments *arguments, GError **error) {
    Shard shard = {0};
    uint32_t shard_count = 0;
    g_auto(Study) study = {0};
    bool is_ready =
        parse_sharding(arguments, &shard, &shard_count, error) && study_begin(&study, arguments, error) &&
        (shard.count ? slurm_take_seed(study.folder, error) : slurm_collect(study.folder, error)) &&
        study_open(&study, arguments, error) && study_lay_out(&study, error) &&
        plan_store_save(study.folder->database, study.sweep->plan, error);
    if (!is_ready) return STATUS_CANNOT_PROCEED;
    bool ran = arguments->options[OPTION_SLURM] ? run_on_slurm(&study, arguments, shard_count, error)
                                                : rounds_run(study.sweep, shard, error);
    if (!ran) return STATUS_CANNOT_PROCEED;
    return shard.count ? STATUS_CLEAN : command_report_on(arguments->options[OPTION_OUT], error);
}

#include "experiments/lab/run/slurm.h"

#include "experiments/lab/base/error.h"
#include "experiments/lab/base/escape.h"
#include "experiments/lab/base/files.h"
#include "experiments/lab/base/stream.h"
#include "experiments/lab/store/schema.h"
#include "experiments/lab/store/transfer.h"

#include <string.h>
#include <unistd.h>

enum { USUAL_SHARDS = 16, FIRST_POLL_US = 250000, LONGEST_POLL_US = 30000000, MOST_FAILED_POLLS = 5 };

static const char *shards_of(const char *directory) {
    return files_join(directory, "shards");
}

bool slurm_has_shards(const char *directory) {
    return g_file_test(files_join(shards_of(directory), "seed"), G_FILE_TEST_IS_DIR);
}

// The name is kept before the job is submitted, so a lab that dies at any moment leaves no job unknown.
static const char *name_file(const Folder *folder) {
    return files_join(shards_of(folder->directory), "job-name");
}

// squeue takes filters from the environment, and one that hid the job would have its shards collected, and
// removed, while it runs.
static void forget_squeue_filters(void) {
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++) {
        if (g_str_has_prefix(*name, "SQUEUE_")) g_unsetenv(*name);
    }
}

// A task in any other state, such as SUSPENDED, may still write to its shard.
static size_t count_unfinished(GBytes *listing) {
    static const char *const final_states[] = {
        "BOOT_FAIL",     "CANCELLED", "COMPLETED", "DEADLINE", "FAILED", "NODE_FAIL",
        "OUT_OF_MEMORY", "PREEMPTED", "REVOKED",   "TIMEOUT",  NULL};
    g_autofree char *text = stream_tail(listing, SIZE_MAX);
    g_auto(GStrv) states = g_strsplit(text, "\n", -1);
    size_t count = 0;
    for (char **state = states; *state; state++) count += **state && !g_strv_contains(final_states, *state);
    return count;
}

static bool await_job(const Folder *folder, GError **error) {
    g_autofree char *name = NULL;
    if (!g_file_get_contents(name_file(folder), &name, NULL, NULL)) return true;
    const char *squeue = process_find_tool("squeue", "slurm-client", error);
    if (!squeue) return false;
    forget_squeue_filters();
    const char *const command[] = {squeue,        "--noheader", "--all", "--array", "--states=all",
                                   "--format=%T", "--name",     name,    NULL};
    size_t shown = 0;
    unsigned failures = 0;
    for (gulong pause_us = FIRST_POLL_US;; pause_us = MIN(pause_us * 3 / 2, LONGEST_POLL_US)) {
        // A busy controller lets a request time out now and then.
        bool is_last_chance = failures + 1 == MOST_FAILED_POLLS;
        g_autoptr(Process) process = process_run_tool(command, NULL, is_last_chance ? error : NULL);
        if (!process && is_last_chance) return false;
        failures = process ? 0 : failures + 1;
        size_t tasks = process ? count_unfinished(process->out) : shown;
        if (process && tasks == 0) return true;
        if (tasks != shown) lab_say("waiting for %s of the Slurm job %s", text_count(tasks, "task"), name);
        shown = tasks;
        g_usleep(pause_us);
    }
}

static bool transfer(const char *from, Database *to, TransferKind kind, GError **error) {
    g_autoptr(Database) source = schema_open_to_read(from, error);
    Transferred done;
    return source && transfer_runs(source, to, kind, 0, &done, error);
}

// Opening the file of a task that was killed would replay its log, which is a write. Hence the copy.
static bool collect_shard(const Folder *folder, const char *shard, GError **error) {
    static const char *const parts[] = {"results.db", "results.db-wal", "results.db-journal"};
    const char *copy = files_join(folder->scratch, "shard");
    files_remove_tree(copy);
    bool copied = true;
    for (size_t i = 0; copied && i < G_N_ELEMENTS(parts); i++) {
        const char *path = files_join(shard, parts[i]);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            copied = files_copy(path, files_join(copy, parts[i]), error);
    }
    // This also completes a file whose task died while creating it.
    Database *settled =
        copied && files_make_directory(copy, error) ? schema_open_to_write(copy, error) : NULL;
    if (settled) schema_close_written(settled);
    bool collected = settled && transfer(copy, folder->database, TRANSFER_SHARD, error);
    files_remove_tree(copy);
    return collected;
}

bool slurm_collect(const Folder *folder, GError **error) {
    if (!slurm_has_shards(folder->directory)) return true;
    if (!await_job(folder, error)) return false;
    const char *shards = shards_of(folder->directory);
    g_autoptr(Words) names = files_list(shards);
    // Each commit must reach the disk, since the only other copy of its runs goes next.
    database_script(folder->database, "PRAGMA synchronous = FULL");
    for (size_t i = 0; i < names->len; i++) {
        const char *shard = files_join(shards, words_at(names, i));
        if (!g_str_has_prefix(words_at(names, i), "task-")) continue;
        if (!collect_shard(folder, shard, error)) return false;
        files_remove_tree(shard);
    }
    unlink(name_file(folder));
    files_remove_tree(files_join(shards, "seed"));
    return true;
}

bool slurm_take_seed(const Folder *shard_folder, GError **error) {
    return transfer(files_absolute(files_join(shard_folder->directory, "../seed")), shard_folder->database,
                    TRANSFER_SEED, error);
}

static bool write_seed(const Folder *folder, GError **error) {
    const char *directory = files_join(shards_of(folder->directory), "seed");
    Database *seed = files_make_directory(directory, error) ? schema_open_to_write(directory, error) : NULL;
    if (!seed) return false;
    Transferred done;
    bool written = transfer_runs(folder->database, seed, TRANSFER_SEED, 0, &done, error);
    schema_close_written(seed);
    return written;
}

static bool write_script(const char *path, const SlurmRequest *request, uint32_t count, GError **error) {
    g_autoptr(GString) script = g_string_new(NULL);
    g_string_printf(
        script,
        "#!/bin/sh\nexec %s --out \"task-$SLURM_ARRAY_TASK_ID\" --shard \"$SLURM_ARRAY_TASK_ID/%u\"\n",
        escape_shell(request->task_command), count);
    return files_write(path, script, error);
}

// Slurm expands % in the whole path of a log, and has no way to spell a backslash there.
static const char *output_option(const char *shards) {
    if (strchr(shards, '\\')) return "--output=/dev/null";
    g_autoptr(GString) folder = g_string_new(shards);
    g_string_replace(folder, "%", "%%", 0);
    return text_format("--output=%s/%%a.log", folder->str);
}

bool slurm_check_options(const Words *sbatch_options, GError **error) {
    static const char *const refused[] = {"--clusters", "-M",      "--wait",    "-W",         "--test-only",
                                          "--wrap",     "--array", "-a",        "--job-name", "-J",
                                          "--chdir",    "-D",      "--requeue", NULL};
    for (size_t i = 0; i < sbatch_options->len; i++) {
        const char *option = words_at(sbatch_options, i);
        g_autofree char *name = g_strndup(option, g_str_has_prefix(option, "--") ? strcspn(option, "=") : 2);
        if (g_strv_contains(refused, name))
            return lab_fail(error, "--sbatch cannot pass %s: the lab must submit and follow the job itself",
                            name);
    }
    return !g_getenv("SBATCH_CLUSTERS") ||
           lab_fail(error, "squeue would not follow SBATCH_CLUSTERS; set SLURM_CLUSTERS instead");
}

// The user's options come after the lab's defaults, and before those that the lab relies on. The tasks need
// the environment that chose the JDK, whatever SBATCH_EXPORT says, and a task that Slurm requeued would write
// its shard from a second host.
static bool submit(const Folder *folder, const SlurmRequest *request, uint32_t count, GError **error) {
    const char *sbatch = process_find_tool("sbatch", "slurm-client", error);
    const char *shards = shards_of(folder->directory);
    const char *script = files_join(shards, "job");
    g_autoptr(GString) name = g_string_new(text_format("cupper-%.13s", text_take(g_uuid_string_random())));
    if (!sbatch || !write_seed(folder, error) || !write_script(script, request, count, error) ||
        !files_write(name_file(folder), name, error))
        return false;
    g_autoptr(Words) command = words_new();
    WORDS_ADD(command, sbatch, "--nodes=1", "--ntasks=1", "--exclusive", "--export=ALL", "--open-mode=append",
              output_option(shards));
    words_add_all(command, request->sbatch_options);
    WORDS_ADD(command, text_format("--array=1-%u", count), "--no-requeue", "--job-name", name->str, "--chdir",
              shards, script);
    g_unsetenv("SBATCH_WAIT");
    g_autoptr(Process) process = process_run_tool(words_vector(command), NULL, error);
    if (process)
        lab_say("submitted %s as %s; their logs are in %s", text_count(count, "task"), name->str, shards);
    return process != NULL;
}

bool slurm_run(const Sweep *sweep, const SlurmRequest *request, GError **error) {
    const Folder *folder = sweep->bench.folder;
    g_autoptr(GArray) missing = rounds_missing(sweep, (Shard){0});
    if (missing->len == 0) return true;
    size_t rounds = (size_t)sweep->plan->invocations * sweep->plan->workloads->len;
    uint32_t count = (uint32_t)MIN(rounds, request->shard_count ? request->shard_count : USUAL_SHARDS);
    if (!submit(folder, request, count, error) || !slurm_collect(folder, error)) return false;
    g_autoptr(GArray) left = rounds_missing(sweep, (Shard){0});
    if (left->len > 0)
        lab_say("the tasks left %s unmade; their logs in %s say why", text_count(left->len, "run"),
                shards_of(folder->directory));
    return true;
}

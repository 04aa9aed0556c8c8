// The commands of cupper-lab, and what several of them share.
#pragma once

#include "experiments/lab/run/sweep.h"

typedef enum { STATUS_CLEAN = 0, STATUS_FAULT_FOUND = 1, STATUS_CANNOT_PROCEED = 2 } Status;

typedef enum {
    OPTION_OUT,
    OPTION_VM,
    OPTION_BUDGET,
    OPTION_SHORT,
    OPTION_SLURM,
    OPTION_SHARDS,
    OPTION_SBATCH,
    OPTION_SHARD,
    OPTION_SHOW,
    OPTION_METRIC,
    OPTION_TOLERANCE,
    OPTION_HELP,
    OPTION_COUNT,
} Option;

typedef struct {
    Words *operands;
    const char *options[OPTION_COUNT]; // NULL if not given, and "" if given and it takes no value.
    Words *sbatch_options;             // Every value of --sbatch.
} Arguments;

// Each sets `error` only with STATUS_CANNOT_PROCEED.
Status command_doctor(const Arguments *arguments, GError **error);
Status command_minheap(const Arguments *arguments, GError **error);
Status command_plan(const Arguments *arguments, GError **error);
Status command_run(const Arguments *arguments, GError **error);
Status command_status(const Arguments *arguments, GError **error);
Status command_replay(const Arguments *arguments, GError **error);
Status command_compare(const Arguments *arguments, GError **error);
Status command_merge(const Arguments *arguments, GError **error);
Status command_report(const Arguments *arguments, GError **error);
Status command_bundle(const Arguments *arguments, GError **error);

// The VM that the arguments name, or else the one beside this program.
const char *command_vm(const Arguments *arguments);

// Makes a folder's report and prints its summary.
Status command_report_on(const char *directory, GError **error);

// What a command that takes a spec works with. It owns all four.
typedef struct {
    Modules *modules;
    Spec *spec;
    Folder *folder;
    Sweep *sweep;
    double budget_seconds; // 0 if there is none.
} Study;

// Reads the spec and claims the folder; then identifies the VMs and workloads; then lays out the plan,
// trimmed to the budget. Each step needs the one before.
bool study_begin(Study *study, const Arguments *arguments, GError **error);
bool study_open(Study *study, const Arguments *arguments, GError **error);
bool study_lay_out(Study *study, GError **error);
void study_clear(Study *study);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Study, study_clear)

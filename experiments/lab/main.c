// The command line of cupper-lab.

#include "experiments/lab/base/error.h"
#include "experiments/lab/commands/command.h"

#include <getopt.h>
#include <stdio.h>

// getopt returns an option's number plus this, which is clear of every letter.
enum { FIRST_CODE = 256 };

#define OPTION(option, name, argument) [option] = {name, argument, NULL, FIRST_CODE + (option)}

static const struct option long_options[OPTION_COUNT + 1] = {
    OPTION(OPTION_OUT, "out", required_argument),
    OPTION(OPTION_VM, "vm", required_argument),
    OPTION(OPTION_BUDGET, "budget", required_argument),
    OPTION(OPTION_SHORT, "short", no_argument),
    OPTION(OPTION_SLURM, "slurm", no_argument),
    OPTION(OPTION_SHARDS, "shards", required_argument),
    OPTION(OPTION_SBATCH, "sbatch", required_argument),
    OPTION(OPTION_SHARD, "shard", required_argument),
    OPTION(OPTION_SHOW, "show", no_argument),
    OPTION(OPTION_METRIC, "metric", required_argument),
    OPTION(OPTION_TOLERANCE, "tolerance", required_argument),
    OPTION(OPTION_HELP, "help", no_argument),
};

// The manual page and the completions are made from what print_help prints.
static const struct {
    const char *value;
    const char *purpose;
} option_help[OPTION_COUNT] = {
    [OPTION_OUT] = {"DIR", "The folder of results, or the file of a bundle."},
    [OPTION_VM] = {"PATH", "The VM, if it is not the cupper beside this program."},
    [OPTION_BUDGET] = {"TIME", "Cuts the invocations, and then the design, to fit a time such as 8h."},
    [OPTION_SHORT] = {NULL, "Uses small sizes, two invocations, two heaps and one axis at a time."},
    [OPTION_SLURM] = {NULL, "Makes the runs in a Slurm job array."},
    [OPTION_SHARDS] = {"N", "The number of tasks in that array; by default 16."},
    [OPTION_SBATCH] = {"OPTION", "One more option for sbatch."},
    [OPTION_SHOW] = {NULL, "Shows the run and does not make it again."},
    [OPTION_METRIC] = {"NAME", "The column of runs.csv to compare; by default wall_ms."},
    [OPTION_TOLERANCE] = {"N%", "How much worse the second may be; by default 0%."},
};

#define TAKES(option) (1U << OPTION_##option)
#define TAKES_A_SPEC (TAKES(OUT) | TAKES(VM) | TAKES(SHORT))

typedef struct {
    const char *name;
    const char *usage;
    const char *purpose;
    unsigned options; // One that takes --out needs it.
    unsigned fewest_operands;
    unsigned most_operands;
    Status (*perform)(const Arguments *arguments, GError **error);
} Command;

static const Command commands[] = {
    {"doctor", "[--vm PATH]", "Checks this machine's noise, settings, counters and JDKs. It changes nothing.",
     TAKES(VM), 0, 0, command_doctor},
    {"minheap", "SPEC --out DIR [--vm PATH] [--short]",
     "Finds each workload's minimum heap under each collector.", TAKES_A_SPEC, 1, 1, command_minheap},
    {"plan", "SPEC --out DIR [--vm PATH] [--short] [--budget TIME]",
     "Tells from a pilot the runs, the hours and the widths of the intervals.", TAKES_A_SPEC | TAKES(BUDGET),
     1, 1, command_plan},
    {"run",
     "SPEC --out DIR [--vm PATH] [--short] [--budget TIME] [--slurm [--shards N] [--sbatch OPTION]...]",
     "Runs the sweep that SPEC describes, or resumes it, and reports on it.",
     TAKES_A_SPEC | TAKES(BUDGET) | TAKES(SLURM) | TAKES(SHARDS) | TAKES(SBATCH) | TAKES(SHARD), 1, 1,
     command_run},
    {"status", "DIR", "Shows how far the sweep has come, and what failed.", 0, 1, 1, command_status},
    {"replay", "DIR RUN [--show]", "Shows one run's command and logs and, without --show, runs it again.",
     TAKES(SHOW), 2, 2, command_replay},
    {"compare", "(BASE-DIR DIR | DIR BASE CANDIDATE) [--metric NAME] [--tolerance N%]",
     "Compares two folders, or two configurations such as gc=copying, and exits with 1 if the second is "
     "worse.",
     TAKES(METRIC) | TAKES(TOLERANCE), 2, 3, command_compare},
    {"merge", "DIR... --out DIR", "Gathers the runs of several folders in one, and reports on it.",
     TAKES(OUT), 1, UINT_MAX, command_merge},
    {"report", "DIR", "Makes the page, the figures and the tables again from DIR/results.db.", 0, 1, 1,
     command_report},
    {"bundle", "DIR --out NAME.tar.gz",
     "Packs the spec, the data and the provenance for artifact evaluation.", TAKES(OUT), 1, 1,
     command_bundle},
};

static void print_help(FILE *stream) {
    fputs("cupper-lab compares the modules of the Cupper JVM on real programs.\n\nCommands:\n", stream);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        fprintf(stream, "  cupper-lab %s %s\n      %s\n", commands[i].name, commands[i].usage,
                commands[i].purpose);
    }
    fputs("\nOptions:\n", stream);
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        if (!option_help[i].purpose) continue;
        const char *value = option_help[i].value ? option_help[i].value : "";
        fprintf(stream, "  %-18s  %s\n", text_format("--%s %s", long_options[i].name, value),
                option_help[i].purpose);
    }
    fputs("\nThe exit status is 0 if every run is ok, 1 if any failed or is missing, and 2 on any other "
          "error.\n"
          "lab.md, in docs/ or share/doc/cupper/, describes the commands, the spec and the outputs.\n",
          stream);
}

static const Command *find_command(const char *name, GError **error) {
    g_autoptr(Words) names = words_new();
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_equal(name, commands[i].name)) return &commands[i];
        words_add(names, commands[i].name);
    }
    lab_fail(error, "%s", text_unknown_word("command", name, words_vector(names)));
    return NULL;
}

// `argv` starts at the name of the command.
static bool parse_arguments(const Command *command, int argc, char **argv, Arguments *arguments,
                            GError **error) {
    const char *usage = text_format("usage: cupper-lab %s %s", command->name, command->usage);
    opterr = 0;
    for (int code; (code = getopt_long(argc, argv, ":ho:", long_options, NULL)) != -1;) {
        if (code == ':') return lab_fail(error, "%s needs a value; %s", argv[optind - 1], usage);
        if (code == '?') return lab_fail(error, "unknown option %s; %s", argv[optind - 1], usage);
        int option = code == 'h' ? OPTION_HELP : code == 'o' ? OPTION_OUT : code - FIRST_CODE;
        if (!((command->options | TAKES(HELP)) >> option & 1))
            return lab_fail(error, "'%s' takes no --%s; %s", command->name, long_options[option].name, usage);
        arguments->options[option] = optarg ? optarg : "";
        if (option == OPTION_SBATCH) words_add(arguments->sbatch_options, optarg);
    }
    words_add_vector(arguments->operands, (const char *const *)argv + optind);
    if (arguments->options[OPTION_HELP]) return true;
    const char *out = arguments->options[OPTION_OUT];
    if (command->options & TAKES(OUT) && (!out || !*out))
        return lab_fail(error, "'%s' needs --out; %s", command->name, usage);
    unsigned count = arguments->operands->len;
    return (count >= command->fewest_operands && count <= command->most_operands) ||
           lab_fail(error, "%s", usage);
}

static Status dispatch(int argc, char **argv, GError **error) {
    g_autoptr(Words) operands = words_new();
    g_autoptr(Words) sbatch_options = words_new();
    Arguments arguments = {.operands = operands, .sbatch_options = sbatch_options};
    if (!g_strv_contains((const char *const[]){"--help", "-h", "help", NULL}, argv[0])) {
        const Command *command = find_command(argv[0], error);
        if (!command || !parse_arguments(command, argc, argv, &arguments, error))
            return STATUS_CANNOT_PROCEED;
        if (!arguments.options[OPTION_HELP]) return command->perform(&arguments, error);
    }
    print_help(stdout);
    return STATUS_CLEAN;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return STATUS_CANNOT_PROCEED;
    }
    g_autoptr(GError) error = NULL;
    Status status = dispatch(argc - 1, argv + 1, &error);
    fflush(stdout);
    if (error) lab_say("%s", error->message);
    return (int)status;
}

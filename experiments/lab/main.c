// The command line of cupper-lab.

#include "experiments/lab/base/error.h"
#include "experiments/lab/report/gnuplot.h"
#include "experiments/lab/report/report.h"
#include "experiments/lab/run/sweep.h"
#include "experiments/lab/run/vm.h"
#include "experiments/lab/store/results_store.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>

typedef enum { STATUS_CLEAN = 0, STATUS_RUNS_FAILED = 1, STATUS_CANNOT_PROCEED = 2 } Status;

typedef struct {
    const char *operand;
    const char *out;
    const char *vm;
    bool wants_help;
} Arguments;

static Status report_on(const char *directory, GError **error) {
    g_autoptr(Results) results = results_store_load(directory, error);
    if (!results || !report_publish(results, directory, error)) return STATUS_CANNOT_PROCEED;
    return results_are_clean(results) ? STATUS_CLEAN : STATUS_RUNS_FAILED;
}

static Status command_report(const Arguments *arguments, GError **error) {
    return report_on(arguments->operand, error);
}

static const char *beside_the_lab(const char *relative) {
    g_autofree char *lab = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *bin = g_path_get_dirname(lab ? lab : "/");
    return text_take(g_canonicalize_filename(relative, bin));
}

static Status command_run(const Arguments *arguments, GError **error) {
    if (!arguments->out || !*arguments->out) {
        lab_fail(error, "'run' needs --out DIR, the folder for the results");
        return STATUS_CANNOT_PROCEED;
    }
    const char *cupper =
        arguments->vm ? text_take(g_canonicalize_filename(arguments->vm, NULL)) : beside_the_lab("cupper");
    g_autoptr(Modules) modules = vm_ask_modules(cupper, error);
    if (!modules) return STATUS_CANNOT_PROCEED;
    g_autoptr(Spec) spec =
        spec_read(arguments->operand, modules, beside_the_lab("../share/cupper/suite"), error);
    if (!spec || !gnuplot_find(error)) return STATUS_CANNOT_PROCEED;
    g_autoptr(Folder) folder = folder_claim(arguments->out, error);
    if (!folder) return STATUS_CANNOT_PROCEED;
    g_autoptr(Sweep) sweep = sweep_prepare(spec, modules, cupper, folder, error);
    if (!sweep || !sweep_run(sweep, error)) return STATUS_CANNOT_PROCEED;
    return report_on(arguments->out, error);
}

static const struct option long_options[] = {
    {"out", required_argument, NULL, 'o'},
    {"vm", required_argument, NULL, 'v'},
    {"help", no_argument, NULL, 'h'},
    {0},
};

typedef struct {
    const char *name;
    const char *usage;
    const char *purpose;
    const char *options; // The letters of those in `long_options` that it takes.
    Status (*perform)(const Arguments *arguments, GError **error);
} Command;

static const Command commands[] = {
    {"run", "SPEC --out DIR [--vm PATH]",
     "Runs the sweep that SPEC describes, or resumes it, and reports on it.", "ovh", command_run},
    {"report", "DIR", "Makes the tables, runs.csv and report.html again from DIR/results.db.", "h",
     command_report},
};

static void print_help(FILE *stream) {
    fputs("cupper-lab compares the modules of the Cupper JVM on real programs.\n\n", stream);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        fprintf(stream, "  cupper-lab %s %s\n      %s\n", commands[i].name, commands[i].usage,
                commands[i].purpose);
    }
    fputs(
        "\nThe VM is the cupper beside this program, unless --vm names another.\n"
        "The exit status is 0 if every run is ok, 1 if any failed or is missing, and 2 on any other error.\n"
        "docs/lab.md describes the spec and the outputs.\n",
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
    for (int letter; (letter = getopt_long(argc, argv, ":ho:", long_options, NULL)) != -1;) {
        if (letter == ':') return lab_fail(error, "%s needs a value; %s", argv[optind - 1], usage);
        if (letter == '?') return lab_fail(error, "unknown option %s; %s", argv[optind - 1], usage);
        if (!strchr(command->options, letter)) return lab_fail(error, "%s", usage);
        if (letter == 'o') arguments->out = optarg;
        if (letter == 'v') arguments->vm = optarg;
        if (letter == 'h') arguments->wants_help = true;
    }
    arguments->operand = argv[optind];
    return arguments->wants_help || argc - optind == 1 || lab_fail(error, "%s", usage);
}

static Status dispatch(int argc, char **argv, GError **error) {
    Arguments arguments = {.wants_help =
                               g_strv_contains((const char *const[]){"--help", "-h", "help", NULL}, argv[0])};
    if (!arguments.wants_help) {
        const Command *command = find_command(argv[0], error);
        if (!command || !parse_arguments(command, argc, argv, &arguments, error)) {
            return STATUS_CANNOT_PROCEED;
        }
        if (!arguments.wants_help) return command->perform(&arguments, error);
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
    if (error) lab_say("%s", error->message);
    return (int)status;
}

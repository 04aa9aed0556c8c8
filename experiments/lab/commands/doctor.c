// `doctor`: looks for what would spoil or stop a sweep on this machine. It changes nothing.

#include "experiments/lab/base/counters.h"
#include "experiments/lab/base/files.h"
#include "experiments/lab/commands/command.h"
#include "experiments/lab/report/gnuplot.h"
#include "experiments/lab/report/report.h"
#include "experiments/lab/run/machine.h"
#include "experiments/lab/run/pinning.h"

#include <glob.h>
#include <gsl/gsl_statistics.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef enum { FINE, NOTE, WARNING, FAULT } Grade;

typedef struct {
    Table *table;
    bool has_fault;
} Checkup;

static void note(Checkup *checkup, Grade grade, const char *subject, const char *finding) {
    static const char *const words[] = {
        [FINE] = "ok", [NOTE] = "note", [WARNING] = "warning", [FAULT] = "FAULT"};
    table_add_text(checkup->table, words[grade]);
    table_add_text(checkup->table, subject);
    // A finding may be the message of an error that is freed before the table is printed.
    table_add_text(checkup->table, g_intern_string(finding));
    checkup->has_fault |= grade == FAULT;
}

static void check_noise(Checkup *checkup) {
    enum { TRIALS = 30, STEPS = 4000000 };
    double times[TRIALS];
    for (size_t i = 0; i < TRIALS; i++) {
        int64_t start = g_get_monotonic_time();
        uint64_t state = i;
        for (size_t step = 0; step < STEPS; step++) {
            state = state * state + step;
            __asm__ volatile("" : "+r"(state));
        }
        times[i] = (double)(g_get_monotonic_time() - start);
    }
    double percent = 100 * gsl_stats_sd(times, 1, TRIALS) / gsl_stats_mean(times, 1, TRIALS);
    note(checkup, percent < 2 ? FINE : WARNING, "noise",
         text_format("a fixed loop varies by %.1f%% over %d trials", percent, TRIALS));
    double load = machine_load();
    if (!isnan(load))
        note(checkup, load < 0.5 ? FINE : WARNING, "load",
             text_format("%.2f over the last minute%s", load, load < 0.5 ? "" : "; stop other work"));
}

// The different values in the files that match the pattern.
static const char *setting(const char *pattern) {
    g_autoptr(Words) values = words_new();
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        g_autofree char *value = NULL;
        if (g_file_get_contents(found.gl_pathv[i], &value, NULL, NULL))
            words_add_once(values, g_strchomp(value));
    }
    globfree(&found);
    return words_join(values, ", ");
}

static void check_settings(Checkup *checkup) {
    static const struct {
        const char *subject;
        const char *path;
        const char *best; // NULL if any value will do.
        const char *advice;
        bool is_always_shown;
    } settings[] = {
        {"governor", "/sys/devices/system/cpu/cpu*/cpufreq/scaling_governor", "performance",
         "set it to performance", true},
        {"boost", "/sys/devices/system/cpu/cpufreq/boost", "0",
         "the clock follows the temperature; write 0 to cpufreq/boost", false},
        {"no_turbo", "/sys/devices/system/cpu/intel_pstate/no_turbo", "1",
         "the clock follows the temperature; write 1 to intel_pstate/no_turbo", false},
        {"SMT", "/sys/devices/system/cpu/smt/active", "0",
         "threads share cores; set 'cpus' to at most the number of cores", false},
        {"huge pages", "/sys/kernel/mm/transparent_hugepage/enabled", NULL, "", true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        const char *value = setting(settings[i].path);
        if (!*value) {
            if (settings[i].is_always_shown)
                note(checkup, NOTE, settings[i].subject, "not reported, as is usual in a virtual machine");
        } else if (settings[i].best && !g_str_equal(value, settings[i].best)) {
            note(checkup, WARNING, settings[i].subject, text_format("%s: %s", value, settings[i].advice));
        } else {
            note(checkup, FINE, settings[i].subject, value);
        }
    }
    cpu_set_t cpus;
    g_autoptr(GError) error = NULL;
    bool is_chosen = pinning_choose(0, &cpus, &error);
    note(checkup, is_chosen ? FINE : FAULT, "CPUs of each run",
         is_chosen ? pinning_format(&cpus) : error->message);
}

static void check_counters(Checkup *checkup) {
    g_autoptr(Words) known = counters_known();
    g_autoptr(Words) present = words_new();
    g_autoptr(Words) absent = words_new();
    const char *reason = NULL;
    for (size_t i = 0; i < known->len; i++) {
        const char *obstacle = counter_obstacle(words_at(known, i));
        words_add(obstacle ? absent : present, words_at(known, i));
        if (!reason) reason = obstacle;
    }
    if (present->len > 0) note(checkup, FINE, "counters", words_join(present, ", "));
    if (reason)
        note(checkup, NOTE, "absent counters", text_format("%s (%s)", words_join(absent, ", "), reason));
}

static void check_java(Checkup *checkup, const char *subject, const char *java, Grade if_broken) {
    Fingerprints *fingerprints = fingerprints_new();
    Vm vm;
    g_autoptr(GError) error = NULL;
    bool works = vm_identify_java(java, fingerprints, &vm, &error);
    note(checkup, works ? FINE : if_broken, subject,
         works ? text_format("%s: %s", java, vm.version) : error->message);
    fingerprints_free(fingerprints);
}

static void check_vms(Checkup *checkup, const char *cupper) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Modules) modules = vm_ask_modules(cupper, &error);
    const char *host = modules ? vm_ask_host_jdk(cupper, &error) : NULL;
    note(checkup, host ? FINE : FAULT, "Cupper", host ? cupper : error->message);
    for (size_t axis = 0; host && axis < MODULE_AXIS_COUNT; axis++)
        note(checkup, FINE, module_axes[axis].name, words_join(modules->values[axis], ", "));
    g_autoptr(Words) seen = words_new();
    glob_t found = {0};
    if (host) {
        words_add(seen, text_take(realpath(files_join(host, "bin/java"), NULL)) ?: "");
        check_java(checkup, "host JDK", files_join(host, "bin/java"), FAULT);
    }
    glob("/usr/lib/jvm/*/bin/java", 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *java = text_take(realpath(found.gl_pathv[i], NULL));
        if (!java || words_contain(seen, java)) continue;
        words_add(seen, java);
        check_java(checkup, "other JDK", java, NOTE);
    }
    globfree(&found);
}

static void check_tool(Checkup *checkup, const char *name, const char *package, const char *purpose,
                       Grade if_missing) {
    g_autoptr(GError) error = NULL;
    const char *path = process_find_tool(name, package, &error);
    note(checkup, path ? FINE : if_missing, text_format("%s, for %s", name, purpose),
         path ? path : error->message);
}

Status command_doctor(const Arguments *arguments, G_GNUC_UNUSED GError **error) {
    Checkup checkup = {table_new("This machine", "", 3), false};
    WORDS_ADD(checkup.table->headings, "", "check", "finding");
    check_noise(&checkup);
    check_settings(&checkup);
    check_counters(&checkup);
    check_vms(&checkup, command_vm(arguments));
    check_tool(&checkup, "gnuplot", "gnuplot-nox", "figures", FAULT);
    check_tool(&checkup, "unzip", "unzip", "DaCapo", NOTE);
    check_tool(&checkup, "sbatch", "slurm-client", "--slurm", NOTE);
    report_print_table(checkup.table);
    return checkup.has_fault ? STATUS_FAULT_FOUND : STATUS_CLEAN;
}

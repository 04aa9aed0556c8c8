#include "experiments/lab/commands/command.h"

#include "experiments/lab/base/error.h"
#include "experiments/lab/base/files.h"
#include "experiments/lab/base/units.h"
#include "experiments/lab/report/gnuplot.h"
#include "experiments/lab/run/forecast.h"

// A path relative to the folder that holds this program.
static const char *beside_the_lab(const char *relative) {
    g_autofree char *lab = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *bin = g_path_get_dirname(lab ? lab : "/");
    return text_take(g_canonicalize_filename(relative, bin));
}

const char *command_vm(const Arguments *arguments) {
    const char *named = arguments->options[OPTION_VM];
    return named ? files_absolute(named) : beside_the_lab("cupper");
}

bool study_begin(Study *study, const Arguments *arguments, GError **error) {
    const char *budget = arguments->options[OPTION_BUDGET];
    if (budget && !units_parse_duration(budget, &study->budget_seconds))
        return lab_fail(error, "the budget '%s' is not a time such as 30m or 8h", budget);
    study->modules = vm_ask_modules(command_vm(arguments), error);
    if (!study->modules) return false;
    study->spec = spec_read(words_at(arguments->operands, 0), study->modules,
                            beside_the_lab("../share/cupper/suite"), error);
    if (!study->spec || (!arguments->options[OPTION_SHARD] && !gnuplot_find(error))) return false;
    if (arguments->options[OPTION_SHORT]) spec_shorten(study->spec);
    study->folder = folder_claim(arguments->options[OPTION_OUT], error);
    return study->folder != NULL;
}

bool study_open(Study *study, const Arguments *arguments, GError **error) {
    study->sweep = sweep_open(study->spec, study->modules, command_vm(arguments), study->folder, error);
    return study->sweep != NULL;
}

bool study_lay_out(Study *study, GError **error) {
    if (!sweep_lay_out(study->sweep, error)) return false;
    if (study->budget_seconds > 0 && !forecast_fit(study->sweep, study->spec, study->budget_seconds, error))
        return false;
    if (study->spec->amendment) plan_add_fact(study->sweep->plan, "sweep", "amended", study->spec->amendment);
    return true;
}

void study_clear(Study *study) {
    g_clear_pointer(&study->sweep, sweep_free);
    g_clear_pointer(&study->folder, folder_release);
    g_clear_pointer(&study->spec, spec_free);
    g_clear_pointer(&study->modules, modules_free);
}

#include "experiments/lab/spec/options.h"

#include "experiments/lab/model/modules.h"

#include <string.h>

static const struct {
    const char *prefix;
    const char *reason;
} refused[] = {
    {"-Xmx", "set the heap with the key 'heap'"},
    {"-XX:MaxHeapSize", "set the heap with the key 'heap'"},
    {"-XX:StatsFile", "the lab sets it, and keeps each stats file in results.db"},
    {"-XX:+VerifyHeap", "a run that verifies the heap cannot be timed"},
    {"-XX:StressGC", "a run under stress cannot be timed"},
    {"-XX:+CountOps", "a run that counts instructions cannot be timed"},
    {"-XX:Trace", "a traced run cannot be timed"},
};

void options_check(Document *document, const Node *node, const char *option) {
    if (option[0] != '-') {
        document_refuse(document, node, "'%s' is no VM option: those start with '-'", option);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        if (!g_str_has_prefix(option, refused[i].prefix)) continue;
        document_refuse(document, node, "option '%s' is refused: %s", option, refused[i].reason);
    }
    for (size_t axis = 0; axis < MODULE_AXIS_COUNT; axis++) {
        if (!g_str_has_prefix(option, module_axes[axis].option)) continue;
        document_refuse(document, node, "option '%s' is refused: list the module under 'axes', as '%s'",
                        option, module_axes[axis].name);
    }
}

// These take their value as the next argument.
static bool takes_a_value(const char *option) {
    return g_str_has_prefix(option, "--") && !strchr(option, '=');
}

Words *options_read(Document *document, const Node *node, bool for_baseline) {
    Words *options = document_arguments(document, node);
    g_autoptr(GPtrArray) items = document_items(document, node);
    for (size_t i = 0; i < options->len; i++) {
        const char *option = words_at(options, i);
        if (option[0] != '-' && i > 0 && takes_a_value(words_at(options, i - 1))) continue;
        options_check(document, items->pdata[i], option);
        if (!for_baseline && (g_str_equal(option, "-Xint") || g_str_equal(option, "-Xcomp"))) {
            document_refuse(document, items->pdata[i],
                            "option '%s' is refused: choose the engine under 'axes', as 'dispatch'", option);
        }
    }
    return options;
}

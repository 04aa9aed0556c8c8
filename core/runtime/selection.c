#include "core/runtime/selection.h"

#include <jansson.h>
#include <string.h>

#include "core/base/cpu.h"
#include "core/base/options.h"
#include "core/base/text.h"
#include "dispatch/dispatch.h"
#include "gc/heap.h"
#include "gc/plugin.h"
#include "threads/placement.h"
#include "threads/safepoint.h"

enum { MOST_MODULES = 16 };

typedef struct Axis {
    const char *key;
    const char *option;
    const char *noun;
    const char *chosen;
    size_t preferred;
    size_t count;
    const char *names[MOST_MODULES];
    const char *summaries[MOST_MODULES];
} Axis;

enum { AXIS_GC, AXIS_DISPATCH, AXIS_SAFEPOINT, AXIS_TRANSLATION, AXIS_PIN, AXIS_POLL_AT, AXIS_COUNT };

static void add_choice(Axis *axis, const char *name, const char *summary) {
    CHECK(axis->count < MOST_MODULES);
    axis->names[axis->count] = name;
    axis->summaries[axis->count++] = summary;
}

static void list_axes(Axis *axes) {
    axes[AXIS_GC] = (Axis){.key = "gc", .option = "GC", .noun = "collector", .chosen = options.gc};
    axes[AXIS_DISPATCH] =
        (Axis){.key = "dispatch", .option = "Dispatch", .noun = "engine", .chosen = options.dispatch};
    axes[AXIS_SAFEPOINT] = (Axis){
        .key = "safepoint", .option = "Safepoint", .noun = "polling scheme", .chosen = options.safepoint};
    axes[AXIS_TRANSLATION] = (Axis){.key = "translation",
                                    .option = "Translation",
                                    .noun = "translation level",
                                    .chosen = options.translation,
                                    .preferred = TRANSLATION_COUNT - 1};
    axes[AXIS_PIN] = (Axis){.option = "Pin", .noun = "placement", .chosen = options.pin};
    axes[AXIS_POLL_AT] = (Axis){.option = "PollAt", .noun = "place for polls", .chosen = options.poll_at};
    for (size_t i = 0; i < POLL_PLACEMENT_COUNT; i++)
        add_choice(&axes[AXIS_POLL_AT], poll_placement_names[i], poll_placement_summaries[i]);
    for (size_t i = 0; collectors[i] != NULL; i++)
        add_choice(&axes[AXIS_GC], collectors[i]->name, collectors[i]->summary);
    for (size_t i = 0; engines[i] != NULL; i++)
        add_choice(&axes[AXIS_DISPATCH], engines[i]->name, engines[i]->summary);
    for (size_t i = 0; polling_schemes[i] != NULL; i++) {
        add_choice(&axes[AXIS_SAFEPOINT], polling_schemes[i]->name, polling_schemes[i]->summary);
    }
    for (size_t i = 0; i < TRANSLATION_COUNT; i++)
        add_choice(&axes[AXIS_TRANSLATION], translation_names[i], translation_summaries[i]);
    for (size_t i = 0; i < PIN_POLICY_COUNT; i++)
        add_choice(&axes[AXIS_PIN], pin_policy_names[i], pin_policy_summaries[i]);
}

static void print_help(const Axis *axes) {
    printf("Usage: cupper [options] CLASS | -jar FILE | -m MODULE | SOURCE.java [arguments]\n"
           "       cupper --java-home | --host-jdk\n\nOptions, besides those that `cupper --help` lists:\n");
    options_print_help(stdout);
    for (const Axis *axis = axes; axis < axes + AXIS_COUNT; axis++) {
        printf("\n-XX:%s=\n", axis->option);
        for (size_t i = 0; i < axis->count; i++) {
            printf("  %-18s%s%s\n", axis->names[i], axis->summaries[i],
                   i == axis->preferred ? " (default)" : "");
        }
    }
}

static void print_modules(const Axis *axes) {
    json_t *all = json_object();
    for (const Axis *axis = axes; axis->key != NULL; axis++) {
        json_t *names = json_array();
        for (size_t i = 0; i < axis->count; i++) json_array_append_new(names, json_string(axis->names[i]));
        json_object_set_new(all, axis->key,
                            json_pack("{ss so}", "default", axis->names[axis->preferred], "values", names));
    }
    json_dumpf(all, stdout, JSON_INDENT(2));
    json_decref(all);
    putchar('\n');
}

static size_t choose(const Axis *axis) {
    return axis->chosen == NULL ? axis->preferred
                                : options_choose(axis->noun, axis->chosen, axis->names, axis->count);
}

// -Xint and -Xcomp narrow the choice, and the default is then the first engine that remains. Only an
// interpreter has dispatches to count.
static const Engine *choose_engine(Axis *axis) {
    if (!CPU_HAS_JIT && axis->chosen != NULL && strcmp(axis->chosen, "jit") == 0)
        refuse("-XX:Dispatch=jit is only for x86-64; the fastest here is %s", engines[0]->name);
    const char *interpreting = options.interpret_only ? "-Xint" : options.count_ops ? "-XX:+CountOps" : NULL;
    const char *narrowing = options.compile_all ? "-Xcomp" : interpreting;
    if (options.compile_all && interpreting != NULL)
        refuse("-Xcomp needs the JIT, and %s an interpreter", interpreting);
    if (narrowing == NULL) return engines[choose(axis)];
    while (engines[axis->preferred] != NULL &&
           (engines[axis->preferred]->compiler != NULL) != options.compile_all)
        axis->preferred++;
    if (engines[axis->preferred] == NULL) refuse("-Xcomp needs the JIT, which is only for x86-64");
    const Engine *chosen = engines[choose(axis)];
    if ((chosen->compiler != NULL) != options.compile_all)
        refuse("%s needs %s, so it cannot go with -XX:Dispatch=%s", narrowing,
               options.compile_all ? "the JIT" : "an interpreter", chosen->name);
    return chosen;
}

// A plug-in becomes one more choice on the axis.
static const Collector *choose_collector(Axis *axis) {
    if (axis->chosen == NULL || !plugin_is_path(axis->chosen)) return collectors[choose(axis)];
    const Collector *loaded = plugin_load(axis->chosen);
    add_choice(axis, loaded->name, loaded->summary);
    axis->chosen = loaded->name;
    return loaded;
}

static void start_polling(const Axis *axes, const Collector *chosen) {
    polling_scheme = polling_schemes[choose(&axes[AXIS_SAFEPOINT])];
    poll_placement = (PollPlacement)choose(&axes[AXIS_POLL_AT]);
    if (scheme_never_polls(polling_scheme) && chosen->collect != NULL)
        refuse("-XX:Safepoint=%s cannot stop threads for the collector %s; add -XX:GC=none",
               polling_scheme->name, chosen->name);
    if (options.poll_at != NULL && polling_scheme->poll == POLL_NONE)
        refuse("-XX:PollAt= has no effect under -XX:Safepoint=%s", polling_scheme->name);
    if (polling_scheme->start != NULL) polling_scheme->start();
}

static Text summary;

const char *selection_summary(void) {
    return text_string(&summary);
}

void selection_start(void) {
    Axis axes[AXIS_COUNT];
    list_axes(axes);
    if (options.print_help) print_help(axes);
    if (options.print_modules) print_modules(axes);
    if (options.print_help || options.print_modules) exit(0);

    const Collector *chosen = choose_collector(&axes[AXIS_GC]);
    start_polling(axes, chosen);
    placement_start((PinPolicy)choose(&axes[AXIS_PIN]));
    dispatch_start(choose_engine(&axes[AXIS_DISPATCH]), (Translation)choose(&axes[AXIS_TRANSLATION]));
    heap_start(chosen);
    for (const Axis *axis = axes; axis->key != NULL; axis++) {
        text_add(&summary, "%s%s=%s", axis == axes ? "" : ", ", axis->key, axis->names[choose(axis)]);
    }
}

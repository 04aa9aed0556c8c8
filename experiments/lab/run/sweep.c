#include "experiments/lab/run/sweep.h"

#include "experiments/lab/base/error.h"
#include "experiments/lab/base/escape.h"
#include "experiments/lab/base/units.h"
#include "experiments/lab/run/machine.h"
#include "experiments/lab/run/minimum_heap.h"
#include "experiments/lab/run/pinning.h"
#include "experiments/lab/run/subject.h"
#include "experiments/lab/spec/design.h"

#include <math.h>

static Plan *outline_plan(const Spec *spec) {
    Plan *plan = plan_new();
    plan->name = spec->name;
    plan->spec_source = spec->source;
    plan->seed = spec->seed;
    plan->span = spec->span;
    plan_add_fact(plan, "sweep", "folder of the spec", spec->directory);
    if (spec->cpus) plan_add_fact(plan, "sweep", "cpus", text_format("%u", spec->cpus));
    for (size_t i = 0; i < spec->axes->len; i++) {
        words_add(plan->axes, ((const Axis *)spec->axes->pdata[i])->name);
    }
    for (size_t i = 0; i < spec->workloads->len; i++) {
        words_add(plan->workloads, ((const Workload *)spec->workloads->pdata[i])->name);
    }

    return plan;
}

static void add_vm_facts(Plan *plan, const char *name, const Vm *vm, const Words *options) {
    const char *section = text_format("VM %s", name);
    plan_add_fact(plan, section, "command", vm->path);
    if (options->len > 0) plan_add_fact(plan, section, "options", escape_shell(options));
    if (*vm->version) plan_add_fact(plan, section, "JDK", vm->version);
    plan_add_fact(plan, section, "digest", vm->digest);
}

static bool identify_vms(Sweep *sweep, const char *cupper, GError **error) {
    Bench *bench = &sweep->bench;
    const char *host_jdk = vm_ask_host_jdk(cupper, error);
    if (!host_jdk || !vm_identify_cupper(cupper, host_jdk, bench->fingerprints, &bench->cupper, error)) {
        return false;
    }
    bench->hotspot = text_format("%s/bin/java", host_jdk);
    add_vm_facts(sweep->plan, CUPPER_VM_NAME, &bench->cupper, bench->spec->options);
    for (size_t i = 0; i < bench->spec->baselines->len; i++) {
        const Baseline *baseline = bench->spec->baselines->pdata[i];
        const char *java = baseline->java ? baseline->java : bench->hotspot;
        if (!vm_identify_java(java, bench->fingerprints, &sweep->baselines[i], error)) return false;
        add_vm_facts(sweep->plan, baseline->name, &sweep->baselines[i], baseline->options);
    }
    return true;
}

Job sweep_job(const Sweep *sweep, const Point *point) {
    return (Job){
        .subject = sweep->subjects->pdata[point->workload],
        .configuration = plan_configuration(sweep->plan, point->configuration),
        .heap_bytes = point->heap_bytes,
        .is_timed = true,
    };
}

Words *sweep_collectors(const Sweep *sweep) {
    const Spec *spec = sweep->bench.spec;
    const Words *listed = ((const Axis *)spec->axes->pdata[AXIS_GC])->values;
    Words *collectors = words_new();
    words_add(collectors, spec->minimum_heap_gc);
    for (size_t i = 0; i < listed->len; i++) words_add_once(collectors, words_at(listed, i));
    return collectors;
}

// Adds what `minheap` has found for the collectors other than `added`, which may be NULL.
static bool add_known_minimums(Sweep *sweep, const Subject *subject, const char *added, GError **error) {
    g_autoptr(Words) collectors = sweep_collectors(sweep);
    for (size_t i = 0; i < collectors->len; i++) {
        const char *gc = words_at(collectors, i);
        if (g_strcmp0(gc, added) == 0 || !minimum_heap_is_known(&sweep->bench, subject, gc)) continue;
        MinimumHeap minimum;
        if (!minimum_heap_find(&sweep->bench, subject, gc, &minimum, error)) return false;
        g_array_append_val(sweep->plan->minimum_heaps, minimum);
    }
    return true;
}

// Every multiple is taken from one collector's minimum, so that all configurations get equal bytes.
static bool add_points(Sweep *sweep, size_t workload, GError **error) {
    const Spec *spec = sweep->bench.spec;
    const Subject *subject = sweep->subjects->pdata[workload];
    MinimumHeap minimum = {0};
    for (size_t i = 0; i < sweep->plan->configurations->len; i++) {
        const Configuration *configuration = plan_configuration(sweep->plan, i);
        if (design_excludes(spec, configuration, subject->workload)) continue;
        const Heap *heap = spec_heap(spec, configuration->heap);
        if (heap->multiple > 0 && minimum.bytes == 0) {
            if (!minimum_heap_find(&sweep->bench, subject, spec->minimum_heap_gc, &minimum, error)) {
                return false;
            }
            g_array_append_val(sweep->plan->minimum_heaps, minimum);
            if (!plan_fact(sweep->plan, "sweep", "heap multiples"))
                plan_add_fact(sweep->plan, "sweep", "heap multiples",
                              text_format("of the minimum under %s", minimum.gc));
        }
        Point point = {.workload = workload, .configuration = i, .heap_bytes = heap->bytes};
        if (heap->multiple > 0) {
            point.heap_bytes =
                (uint64_t)llround(heap->multiple * (double)minimum.bytes / (double)MEGABYTE) * MEGABYTE;
        }
        Job job = sweep_job(sweep, &point);
        point.identity = bench_identity(&sweep->bench, &job);
        g_array_append_val(sweep->plan->points, point);
    }
    return add_known_minimums(sweep, subject, minimum.gc, error);
}

bool sweep_lay_out(Sweep *sweep, GError **error) {
    const Spec *spec = sweep->bench.spec;
    Plan *plan = sweep->plan;
    plan->invocations = spec->invocations;
    g_ptr_array_set_size(plan->configurations, 0);
    g_array_set_size(plan->points, 0);
    g_array_set_size(plan->minimum_heaps, 0);
    g_ptr_array_extend_and_steal(plan->configurations, design_configurations(spec));
    for (size_t i = 0; i < sweep->subjects->len; i++) {
        if (!add_points(sweep, i, error)) return false;
    }
    return plan->points->len > 0 || lab_fail(error, "the exclusions leave nothing to run");
}

static bool prepare_subjects(Sweep *sweep, GError **error) {
    const GPtrArray *workloads = sweep->bench.spec->workloads;
    for (size_t i = 0; i < workloads->len; i++) {
        Subject *subject = subject_prepare(&sweep->bench, workloads->pdata[i], sweep->plan, error);
        if (!subject) return false;
        g_ptr_array_add(sweep->subjects, subject);
    }
    return true;
}

static void choose_counters(Sweep *sweep) {
    static const char *const usual[] = {"cycles", "instructions", "branch-misses", "cache-misses", NULL};
    const Words *asked = sweep->bench.spec->counters;
    for (const char *const *name = asked ? words_vector(asked) : usual; *name; name++) {
        const char *obstacle = counter_obstacle(*name);
        if (!obstacle) words_add(sweep->counters, *name);
        if (obstacle && asked) lab_say("%s will not be counted: %s", *name, obstacle);
    }
    plan_add_fact(sweep->plan, "machine", "counters",
                  sweep->counters->len ? words_join(sweep->counters, ", ") : "none");
}

static bool settle_on_machine(Sweep *sweep, GError **error) {
    Bench *bench = &sweep->bench;
    if (!pinning_choose(bench->spec->cpus, &bench->cpus, error)) return false;
    bench->machine = machine_describe(sweep->plan, &bench->cpus);
    choose_counters(sweep);
    return true;
}

Sweep *sweep_open(const Spec *spec, const Modules *modules, const char *cupper, const Folder *folder,
                  GError **error) {
    Sweep *sweep = g_malloc(sizeof *sweep);
    sweep->plan = outline_plan(spec);
    sweep->baselines = g_malloc0_n(spec->baselines->len, sizeof(Vm));
    sweep->counters = words_new();
    sweep->subjects = g_ptr_array_new_with_free_func((GDestroyNotify)subject_free);
    sweep->bench = (Bench){
        .spec = spec,
        .modules = modules,
        .folder = folder,
        .fingerprints = fingerprints_new(),
        .counters = sweep->counters,
        .baselines = sweep->baselines,
    };
    if (settle_on_machine(sweep, error) && identify_vms(sweep, cupper, error) &&
        prepare_subjects(sweep, error))
        return sweep;
    sweep_free(sweep);
    return NULL;
}

void sweep_free(Sweep *sweep) {
    g_ptr_array_unref(sweep->subjects);
    fingerprints_free(sweep->bench.fingerprints);
    g_free(sweep->baselines);
    words_free(sweep->counters);
    plan_free(sweep->plan);
    g_free(sweep);
}

#include "experiments/lab/run/sweep.h"

#include "experiments/lab/base/error.h"
#include "experiments/lab/base/escape.h"
#include "experiments/lab/base/units.h"
#include "experiments/lab/run/machine.h"
#include "experiments/lab/run/minimum_heap.h"
#include "experiments/lab/run/progress.h"
#include "experiments/lab/run/schedule.h"
#include "experiments/lab/run/subject.h"
#include "experiments/lab/spec/design.h"
#include "experiments/lab/store/plan_store.h"

#include <math.h>

struct Sweep {
    Bench bench;
    Plan *plan;
    Vm *baselines;
    GPtrArray *subjects; // Of Subject, one for each workload.
};

static Plan *outline_plan(const Spec *spec) {
    Plan *plan = plan_new();
    plan->name = spec->name;
    plan->spec_source = spec->source;
    plan->seed = spec->seed;
    plan->invocations = spec->invocations;
    for (size_t i = 0; i < spec->axes->len; i++) {
        words_add(plan->axes, ((const Axis *)spec->axes->pdata[i])->name);
    }
    for (size_t i = 0; i < spec->workloads->len; i++) {
        words_add(plan->workloads, ((const Workload *)spec->workloads->pdata[i])->name);
    }
    g_ptr_array_extend_and_steal(plan->configurations, design_configurations(spec));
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

static Job job_for(const Sweep *sweep, const Point *point) {
    return (Job){
        .subject = sweep->subjects->pdata[point->workload],
        .configuration = plan_configuration(sweep->plan, point->configuration),
        .heap_bytes = point->heap_bytes,
        .is_timed = true,
    };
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
        }
        Point point = {.workload = workload, .configuration = i, .heap_bytes = heap->bytes};
        if (heap->multiple > 0) {
            point.heap_bytes =
                (uint64_t)llround(heap->multiple * (double)minimum.bytes / (double)MEGABYTE) * MEGABYTE;
        }
        Job job = job_for(sweep, &point);
        point.identity = bench_identity(&sweep->bench, &job);
        g_array_append_val(sweep->plan->points, point);
    }
    return true;
}

// All the workloads are prepared before any heap is searched for, so that a mistake shows early.
static bool complete_plan(Sweep *sweep, GError **error) {
    const GPtrArray *workloads = sweep->bench.spec->workloads;
    for (size_t i = 0; i < workloads->len; i++) {
        Subject *subject = subject_prepare(&sweep->bench, workloads->pdata[i], sweep->plan, error);
        if (!subject) return false;
        g_ptr_array_add(sweep->subjects, subject);
    }
    for (size_t i = 0; i < workloads->len; i++) {
        if (!add_points(sweep, i, error)) return false;
    }
    return true;
}

Sweep *sweep_prepare(const Spec *spec, const Modules *modules, const char *cupper, const Folder *folder,
                     GError **error) {
    Sweep *sweep = g_malloc(sizeof *sweep);
    sweep->plan = outline_plan(spec);
    sweep->baselines = g_malloc0_n(spec->baselines->len, sizeof(Vm));
    sweep->subjects = g_ptr_array_new_with_free_func((GDestroyNotify)subject_free);
    sweep->bench = (Bench){
        .spec = spec,
        .modules = modules,
        .folder = folder,
        .fingerprints = fingerprints_new(),
        .machine = machine_describe(sweep->plan),
        .baselines = sweep->baselines,
    };
    if (identify_vms(sweep, cupper, error) && complete_plan(sweep, error)) return sweep;
    sweep_free(sweep);
    return NULL;
}

static GArray *slots_to_run(const Sweep *sweep) {
    GArray *missing = g_array_new(false, false, sizeof(Slot));
    g_autoptr(GArray) slots = schedule_rounds(sweep->plan);
    for (size_t i = 0; i < slots->len; i++) {
        Slot slot = g_array_index(slots, Slot, i);
        Job job = job_for(sweep, plan_point(sweep->plan, slot.point));
        Outcome outcome;
        if (!bench_recall(&sweep->bench, &job, slot.invocation, &outcome)) g_array_append_val(missing, slot);
    }
    return missing;
}

static bool run_slot(const Sweep *sweep, Slot slot, Progress *progress, GError **error) {
    Job job = job_for(sweep, plan_point(sweep->plan, slot.point));
    const char *run = text_format("%s, %s, heap %s", job.subject->workload->name, job.configuration->label,
                                  job.configuration->heap);
    Measurement measurement;
    progress_before_run(progress, run);
    if (!bench_run(&sweep->bench, &job, slot.invocation, &measurement, error)) return false;
    progress_after_run(progress, run, &measurement);
    return true;
}

bool sweep_run(const Sweep *sweep, GError **error) {
    if (!plan_store_save(sweep->bench.folder->database, sweep->plan, error)) return false;
    g_autoptr(GArray) slots = slots_to_run(sweep);
    size_t total = plan_run_count(sweep->plan);
    size_t resumed = total - slots->len;
    lab_say("%s: %s%s", sweep->plan->name, text_count(total, "run"),
            resumed ? text_format(", %zu already on record", resumed) : "");

    Progress progress = progress_start(total, resumed);
    bool going = true;
    for (size_t i = 0; going && i < slots->len; i++) {
        going = run_slot(sweep, g_array_index(slots, Slot, i), &progress, error);
    }
    progress_clear();
    return going;
}

void sweep_free(Sweep *sweep) {
    g_ptr_array_unref(sweep->subjects);
    fingerprints_free(sweep->bench.fingerprints);
    g_free(sweep->baselines);
    plan_free(sweep->plan);
    g_free(sweep);
}

#include "experiments/lab/run/rounds.h"

#include "experiments/lab/base/error.h"
#include "experiments/lab/run/progress.h"
#include "experiments/lab/run/schedule.h"

static size_t workload_of(const Sweep *sweep, Slot slot) {
    return plan_point(sweep->plan, slot.point)->workload;
}

// `slots` are one round of one workload.
static void add_missing(const Sweep *sweep, Shard shard, const Slot *slots, size_t count, GArray *missing) {
    guint before = missing->len;
    bool is_from_elsewhere = false;
    for (size_t i = 0; i < count; i++) {
        Recalled run;
        if (record_find(sweep->bench.folder->database, plan_point(sweep->plan, slots[i].point)->identity,
                        slots[i].invocation, sweep->bench.spec->timeout_seconds, &run)) {
            is_from_elsewhere |= !g_str_equal(run.host, g_get_host_name());
        } else {
            g_array_append_val(missing, slots[i]);
        }
    }
    if (shard.count > 0 && is_from_elsewhere && missing->len > before) {
        g_array_append_vals(g_array_set_size(missing, before), slots, (guint)count);
    }
}

GArray *rounds_missing(const Sweep *sweep, Shard shard) {
    GArray *missing = g_array_new(false, false, sizeof(Slot));
    g_autoptr(GArray) schedule = schedule_rounds(sweep->plan);
    const Slot *slots = &g_array_index(schedule, Slot, 0);
    for (size_t first = 0, end = 1, block = 0; end <= schedule->len; end++) {
        if (end < schedule->len && slots[end].invocation == slots[first].invocation &&
            workload_of(sweep, slots[end]) == workload_of(sweep, slots[first])) {
            continue;
        }
        if (shard.count == 0 || block % shard.count == shard.index)
            add_missing(sweep, shard, &slots[first], end - first, missing);
        first = end;
        block++;
    }
    return missing;
}

static bool run_slot(const Sweep *sweep, Slot slot, Progress *progress, GError **error) {
    Job job = sweep_job(sweep, plan_point(sweep->plan, slot.point));
    const char *run = text_format("%s, %s, heap %s", job.subject->workload->name, job.configuration->label,
                                  job.configuration->heap);
    g_auto(Measurement) measurement = {0};
    progress_before_run(progress, run);
    if (!bench_run(&sweep->bench, &job, slot.invocation, &measurement, error)) return false;
    progress_after_run(progress, run, &measurement);
    return true;
}

bool rounds_run(const Sweep *sweep, Shard shard, GError **error) {
    g_autoptr(GArray) slots = rounds_missing(sweep, shard);
    size_t total = shard.count ? slots->len : plan_run_count(sweep->plan);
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

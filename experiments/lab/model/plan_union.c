#include "experiments/lab/model/plan_union.h"

#include "experiments/lab/base/error.h"

const char *plan_disagreement(const Plan *one, const Plan *other, const char *prefix, const char *name) {
    for (size_t i = 0; i < one->facts->len; i++) {
        const char *section = g_array_index(one->facts, Fact, i).section;
        if (!g_str_has_prefix(section, prefix)) continue;
        bool is_shared = false;
        for (size_t j = 0; !is_shared && j < other->facts->len; j++)
            is_shared = g_str_equal(section, g_array_index(other->facts, Fact, j).section);
        if (is_shared && g_strcmp0(plan_fact(one, section, name), plan_fact(other, section, name)) != 0)
            return section;
    }
    return NULL;
}

static bool check_comparable(const Plan *plan, const Plan *other, GError **error) {
    static const struct {
        const char *prefix;
        const char *name;
        const char *complaint;
    } checks[] = {
        {"VM ", "digest", "is another build"},
        {"VM ", "options", "has other options"},
        {"workload ", "digest",
         "has other files or settings, or one folder is in format 1 and needs a 'run' to update it"},
        {"sweep", "cpus", "uses another number of CPUs"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(checks); i++) {
        const char *section = plan_disagreement(plan, other, checks[i].prefix, checks[i].name);
        if (section) return lab_fail(error, "its %s %s", section, checks[i].complaint);
    }
    if (!g_strv_equal(words_vector(plan->axes), words_vector(other->axes)))
        return lab_fail(error, "it has other options as axes");
    return plan->span == other->span || lab_fail(error, "it has another 'measure'");
}

static size_t unite_configuration(Plan *plan, const Configuration *configuration) {
    size_t index = plan_find_configuration(plan, configuration, configuration->heap);
    if (index < plan->configurations->len) return index;
    Configuration *copy = configuration_new(configuration->vm, configuration->label, configuration->heap);
    words_add_all(copy->levels, configuration->levels);
    copy->is_reference = configuration->is_reference;
    for (size_t i = 0; i < index; i++) {
        const Configuration *earlier = plan_configuration(plan, i);
        if (earlier->is_reference && g_str_equal(earlier->heap, copy->heap)) copy->is_reference = false;
    }
    g_ptr_array_add(plan->configurations, copy);
    return index;
}

static bool unite_point(Plan *plan, Point point, GError **error) {
    const char *heap = plan_configuration(plan, point.configuration)->heap;
    const char *workload = words_at(plan->workloads, point.workload);
    size_t place = 0;
    for (; place < plan->points->len && plan_point(plan, place)->workload <= point.workload; place++) {
        const Point *known = plan_point(plan, place);
        if (known->workload != point.workload || plan_configuration(plan, known->configuration)->heap != heap)
            continue;
        if (known->heap_bytes != point.heap_bytes)
            return lab_fail(error, "its heap %s of %s is another number of bytes", heap, workload);
        if (known->configuration != point.configuration) continue;
        return known->identity == point.identity ||
               lab_fail(error, "it ran %s with other settings", workload);
    }
    g_array_insert_val(plan->points, (guint)place, point);
    return true;
}

static void unite_notes(Plan *plan, const Plan *other) {
    for (size_t i = 0; i < other->facts->len; i++) {
        Fact fact = g_array_index(other->facts, Fact, i);
        if (!plan_fact(plan, fact.section, fact.name)) g_array_append_val(plan->facts, fact);
    }
    for (size_t i = 0; i < other->minimum_heaps->len; i++) {
        MinimumHeap heap = g_array_index(other->minimum_heaps, MinimumHeap, i);
        if (!plan_minimum_heap(plan, heap.workload, heap.gc)) g_array_append_val(plan->minimum_heaps, heap);
    }
    for (size_t i = 0; i < other->files->len; i += 2) {
        if (!words_contain(plan->files, words_at(other->files, i)))
            WORDS_ADD(plan->files, words_at(other->files, i), words_at(other->files, i + 1));
    }
    if (g_strstr_len(plan->spec_source, -1, other->spec_source)) return;
    plan->spec_source = text_format("%s\n---\n%s", plan->spec_source, other->spec_source);
    if (!plan_fact(plan, "sweep", "merged")) plan_add_fact(plan, "sweep", "merged", "from several specs");
}

bool plan_unite(Plan *plan, const Plan *other, GError **error) {
    if (!check_comparable(plan, other, error)) return false;
    for (size_t i = 0; i < other->points->len; i++) {
        Point point = *plan_point(other, i);
        const char *workload = words_at(other->workloads, point.workload);
        words_add_once(plan->workloads, workload);
        point.workload = words_find(plan->workloads, workload);
        point.configuration = unite_configuration(plan, plan_configuration(other, point.configuration));
        if (!unite_point(plan, point, error)) return false;
    }
    unite_notes(plan, other);
    return true;
}

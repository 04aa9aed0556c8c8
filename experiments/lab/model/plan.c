#include "experiments/lab/model/plan.h"

Plan *plan_new(void) {
    Plan *plan = g_malloc(sizeof *plan);
    *plan = (Plan){
        .axes = words_new(),
        .files = words_new(),
        .workloads = words_new(),
        .configurations = g_ptr_array_new_with_free_func((GDestroyNotify)configuration_free),
        .points = g_array_new(false, false, sizeof(Point)),
        .facts = g_array_new(false, false, sizeof(Fact)),
        .minimum_heaps = g_array_new(false, false, sizeof(MinimumHeap)),
    };
    return plan;
}

void plan_add_fact(Plan *plan, const char *section, const char *name, const char *value) {
    // Paths and the environment need not be UTF-8, but the report is.
    Fact fact = {section, text_take(g_utf8_make_valid(name, -1)), text_take(g_utf8_make_valid(value, -1))};
    g_array_append_val(plan->facts, fact);
}

const char *plan_fact(const Plan *plan, const char *section, const char *name) {
    for (size_t i = 0; i < plan->facts->len; i++) {
        Fact fact = g_array_index(plan->facts, Fact, i);
        if (g_str_equal(fact.section, section) && g_str_equal(fact.name, name)) return fact.value;
    }
    return NULL;
}

const MinimumHeap *plan_minimum_heap(const Plan *plan, const char *workload, const char *gc) {
    for (size_t i = 0; i < plan->minimum_heaps->len; i++) {
        const MinimumHeap *heap = &g_array_index(plan->minimum_heaps, MinimumHeap, i);
        if (g_str_equal(heap->workload, workload) && g_str_equal(heap->gc, gc)) return heap;
    }
    return NULL;
}

const char *plan_run_name(const Point *point, uint32_t invocation) {
    return text_format("r%.10s-%u", point->identity, invocation);
}

const Configuration *plan_configuration(const Plan *plan, size_t index) {
    return plan->configurations->pdata[index];
}

size_t plan_find_configuration(const Plan *plan, const Configuration *like, const char *heap) {
    size_t index = 0;
    for (; index < plan->configurations->len; index++) {
        const Configuration *other = plan_configuration(plan, index);
        if (g_str_equal(other->heap, heap) && configuration_agrees(like, other, 0)) break;
    }
    return index;
}

const Point *plan_point(const Plan *plan, size_t index) {
    return &g_array_index(plan->points, Point, index);
}

size_t plan_run_count(const Plan *plan) {
    return (size_t)plan->points->len * plan->invocations;
}

void plan_free(Plan *plan) {
    words_free(plan->axes);
    words_free(plan->files);
    words_free(plan->workloads);
    g_ptr_array_unref(plan->configurations);
    g_array_unref(plan->points);
    g_array_unref(plan->facts);
    g_array_unref(plan->minimum_heaps);
    g_free(plan);
}

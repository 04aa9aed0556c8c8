#include "tests/lab/unit.h"

#include "experiments/lab/analysis/comparison.h"
#include "experiments/lab/run/schedule.h"

enum { CONFIGURATIONS = 3, WORKLOADS = 2, INVOCATIONS = 2 };

static const double FAILS = -1;

static Plan *small_plan(uint32_t seed) {
    Plan *plan = plan_new();
    plan->seed = seed;
    plan->invocations = INVOCATIONS;
    for (size_t c = 0; c < CONFIGURATIONS; c++) {
        g_ptr_array_add(plan->configurations, configuration_new("vm", "", "64m"));
    }
    for (size_t w = 0; w < WORKLOADS; w++) {
        words_add(plan->workloads, text_format("w%zu", w));
        for (size_t c = 0; c < CONFIGURATIONS; c++) {
            Point point = {.identity = text_format("%zu %zu", w, c), .workload = w, .configuration = c};
            g_array_append_val(plan->points, point);
        }
    }
    return plan;
}

// A cell marked FAILS has one good run and one that ran out of memory.
static Results *results_with(const double times[CONFIGURATIONS][WORKLOADS]) {
    Results *results = results_new(small_plan(1));
    for (size_t i = 0; i < results->plan->points->len; i++) {
        const Point *point = plan_point(results->plan, i);
        double time = times[point->configuration][point->workload];
        Measurement runs[INVOCATIONS] = {
            {.invocation = 1, .values = {fabs(time)}},
            {.invocation = 2, .outcome = time == FAILS ? OUTCOME_OOM : OUTCOME_OK, .values = {time}}};
        g_array_append_vals(results_cell(results, point->configuration, point->workload)->measurements, runs,
                            INVOCATIONS);
    }
    return results;
}

// Each entry as "ratio ratio = geomean", and then the workloads dropped. The first is the reference.
static const char *compared(const double times[CONFIGURATIONS][WORKLOADS]) {
    g_autoptr(Results) results = results_with(times);
    Comparison *comparison = comparison_new(results, "gc", "64m", "");
    for (size_t c = 0; c < CONFIGURATIONS; c++) comparison_add(comparison, c, "");
    comparison_estimate(comparison, quantity_of(SPAN_PROCESS, "wall_ms"), 0);
    g_autoptr(Words) parts = words_new();
    for (size_t c = 0; c < CONFIGURATIONS; c++) {
        const Entry *entry = comparison_entry(comparison, c);
        words_add(parts, text_format("%g %g = %g", entry->ratios[0].value, entry->ratios[1].value,
                                     entry->geomean.value));
    }
    words_add_all(parts, comparison->dropped);
    comparison_free(comparison);
    return words_join(parts, "; ");
}

TEST(ratios_are_to_the_reference) {
    assert_string_equal(compared((const double[][WORKLOADS]){{10, 100}, {20, 800}, {5, 200}}),
                        "1 1 = 1; 2 8 = 4; 0.5 2 = 1");
}

TEST(one_failed_run_drops_its_workload_from_every_geomean) {
    assert_string_equal(compared((const double[][WORKLOADS]){{10, 100}, {20, 800}, {5, FAILS}}),
                        "1 1 = 1; 2 8 = 2; 0.5 nan = 0.5; w1");
}

TEST(a_configuration_that_always_fails_costs_the_others_nothing) {
    assert_string_equal(compared((const double[][WORKLOADS]){{10, 100}, {20, 800}, {FAILS, FAILS}}),
                        "1 1 = 1; 2 8 = 4; nan nan = nan");
}

TEST(a_reference_that_always_fails_is_replaced) {
    assert_string_equal(compared((const double[][WORKLOADS]){{FAILS, FAILS}, {10, 100}, {20, 800}}),
                        "nan nan = nan; 1 1 = 1; 2 8 = 4");
}

TEST(with_no_common_workload_there_is_no_geomean) {
    assert_string_equal(compared((const double[][WORKLOADS]){{10, 100}, {FAILS, 800}, {5, FAILS}}),
                        "1 1 = nan; nan 8 = nan; 0.5 nan = nan; w0; w1");
}

TEST(each_round_holds_every_point_once_with_a_workload_kept_together) {
    g_autoptr(Plan) plan = small_plan(1);
    g_autoptr(GArray) slots = schedule_rounds(plan);
    size_t points = plan->points->len;
    assert_int_equal(slots->len, points * INVOCATIONS);
    unsigned seen[INVOCATIONS] = {0};
    for (size_t i = 0; i < points * INVOCATIONS && points > 0; i++) {
        Slot slot = g_array_index(slots, Slot, i);
        Slot first_of_block = g_array_index(slots, Slot, i - i % CONFIGURATIONS);
        assert_int_equal(slot.invocation, i / points + 1);
        assert_int_equal(plan_point(plan, slot.point)->workload,
                         plan_point(plan, first_of_block.point)->workload);
        seen[i / points] |= 1U << slot.point;
    }
    for (size_t round = 0; round < INVOCATIONS; round++) {
        assert_int_equal(seen[round], (1U << (CONFIGURATIONS * WORKLOADS)) - 1);
    }
}

static const char *order_with_seed(uint32_t seed) {
    g_autoptr(Plan) plan = small_plan(seed);
    g_autoptr(GArray) slots = schedule_rounds(plan);
    GString *order = g_string_new(NULL);
    for (size_t i = 0; i < slots->len; i++) {
        g_string_append_printf(order, "%zu", g_array_index(slots, Slot, i).point);
    }
    return text_take(g_string_free(order, false));
}

TEST(the_seed_decides_the_order) {
    assert_string_equal(order_with_seed(1), order_with_seed(1));
    assert_string_not_equal(order_with_seed(1), order_with_seed(2));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ratios_are_to_the_reference),
        cmocka_unit_test(one_failed_run_drops_its_workload_from_every_geomean),
        cmocka_unit_test(a_configuration_that_always_fails_costs_the_others_nothing),
        cmocka_unit_test(a_reference_that_always_fails_is_replaced),
        cmocka_unit_test(with_no_common_workload_there_is_no_geomean),
        cmocka_unit_test(each_round_holds_every_point_once_with_a_workload_kept_together),
        cmocka_unit_test(the_seed_decides_the_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

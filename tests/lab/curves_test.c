#include "tests/lab/unit.h"

#include "experiments/lab/analysis/bootstrap.h"
#include "experiments/lab/analysis/warm_up.h"
#include "experiments/lab/model/curves.h"

#include <gsl/gsl_randist.h>

static GArray *periods(const Period *list, guint count) {
    return g_array_append_vals(g_array_new(false, false, sizeof(Period)), list, count);
}

TEST(utilisation_has_the_published_values) {
    g_autoptr(GArray) pauses = periods((const Period[]){{10, 20}, {25, 30}}, 2);
    assert_true(curve_utilisation(pauses, (Period){0, 100}, 10) == 0);
    assert_true(fabs(curve_utilisation(pauses, (Period){0, 100}, 20) - 0.25) < 1e-12);
    assert_true(fabs(curve_utilisation(pauses, (Period){0, 100}, 100) - 0.85) < 1e-12);
    assert_true(isnan(curve_utilisation(pauses, (Period){0, 100}, 101)));
}

TEST(utilisation_agrees_with_trying_every_window) {
    enum { LENGTH = 60 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 2000; trial++) {
        bool is_paused[LENGTH] = {0};
        g_autoptr(GArray) pauses = periods(NULL, 0);
        for (int i = 0; i < trial % 7; i++) {
            int start = g_rand_int_range(random, 0, LENGTH - 8);
            int end = start + g_rand_int_range(random, 1, 9);
            g_array_append_vals(pauses, &(Period){start, end}, 1);
            for (int t = start; t < end; t++) is_paused[t] = true;
        }
        int window = g_rand_int_range(random, 1, LENGTH + 1);
        int most = 0;
        for (int start = 0; start + window <= LENGTH; start++) {
            int paused = 0;
            for (int t = start; t < start + window; t++) paused += is_paused[t];
            most = MAX(most, paused);
        }
        periods_sort(pauses);
        assert_true(fabs(curve_utilisation(pauses, (Period){0, LENGTH}, window) -
                         (1 - (double)most / window)) < 1e-9);
    }
}

TEST(a_percentile_that_would_be_the_maximum_is_absent) {
    g_autoptr(GArray) values = g_array_new(false, false, sizeof(double));
    for (int i = 1000; i > 0; i--) g_array_append_vals(values, &(double){i}, 1);
    double curve[PERCENTILE_COUNT];
    curve_of_percentiles(values, curve);
    assert_true(curve[PERCENTILE_MEDIAN] == 500 && curve[PERCENTILE_99] == 990 && curve[5] == 999);
    assert_true(isnan(curve[6]) && curve[PERCENTILE_MAX] == 1000);
}

TEST(a_changepoint_is_found_where_the_times_step_and_nowhere_in_noise) {
    enum { COUNT = 100 };
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    double times[COUNT];
    for (size_t i = 0; i < COUNT; i++) times[i] = 100 + gsl_ran_gaussian(random, 1);
    assert_int_equal(warm_up_last_changepoint(times, COUNT), 0);
    for (size_t i = 0; i < 30; i++) times[i] += 20;
    assert_int_equal(warm_up_last_changepoint(times, COUNT), 30);
    gsl_rng_free(random);
}

enum { TRIALS = 400, RUNS = 5 };

static void simulate(gsl_rng *random, double mean, double values[RUNS]) {
    for (size_t i = 0; i < RUNS; i++) values[i] = mean * gsl_ran_lognormal(random, 0, 0.02);
}

TEST(the_interval_of_a_mean_covers_at_its_rate) {
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    int covered = 0;
    for (int trial = 0; trial < 10 * TRIALS; trial++) {
        double values[RUNS];
        simulate(random, 120, values);
        Estimate mean = student_mean(values, RUNS);
        covered += mean.low <= 120 && 120 <= mean.high;
    }
    gsl_rng_free(random);
    print_message("# ok means: %d of %d\n", covered, 10 * TRIALS);
    assert_in_range(covered, 9.35 * TRIALS, 9.65 * TRIALS);
}

// The points leave 100, 100 + step and so on once their pauses are taken away, and the one judged takes 120.
static int overheads_covered(uint32_t points, double step) {
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    int covered = 0;
    uint32_t seed = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        double values[RUNS];
        g_autoptr(Sample) least = NULL;
        for (uint32_t i = 0; i < points; i++) {
            simulate(random, 100 + i * step, values);
            least = sample_least(least, sample_new(values, RUNS, seed++));
        }
        simulate(random, 120, values);
        g_autoptr(Sample) total = sample_new(values, RUNS, seed++);
        Estimate overhead = bootstrap_geomean(&(SampleRatio){total, sample_offset_bias(least)}, 1);
        covered += overhead.low <= 1.2 && 1.2 <= overhead.high;
    }
    gsl_rng_free(random);
    print_message("# ok overheads, %u points %g apart: %d of %d\n", points, step, covered, TRIALS);
    return covered;
}

TEST(the_interval_of_an_overhead_covers_even_if_many_points_tie_for_the_baseline) {
    assert_in_range(overheads_covered(3, 5), 0.91 * TRIALS, 0.98 * TRIALS);
    assert_in_range(overheads_covered(12, 0.5), 0.91 * TRIALS, 0.98 * TRIALS);
    assert_in_range(overheads_covered(12, 0), 0.91 * TRIALS, 0.98 * TRIALS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(utilisation_has_the_published_values),
        cmocka_unit_test(utilisation_agrees_with_trying_every_window),
        cmocka_unit_test(a_percentile_that_would_be_the_maximum_is_absent),
        cmocka_unit_test(a_changepoint_is_found_where_the_times_step_and_nowhere_in_noise),
        cmocka_unit_test(the_interval_of_a_mean_covers_at_its_rate),
        cmocka_unit_test(the_interval_of_an_overhead_covers_even_if_many_points_tie_for_the_baseline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

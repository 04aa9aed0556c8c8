#include "tests/lab/unit.h"

#include "experiments/lab/analysis/bootstrap.h"

#include <gsl/gsl_randist.h>

enum { TRIALS = 600, MOST_INVOCATIONS = 10, MOST_WORKLOADS = 3 };

#define SAMPLE(seed, ...) \
    sample_new((const double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double), seed)

static void assert_near(double actual, double expected, double tolerance) {
    if (!(fabs(actual - expected) <= tolerance)) {
        fail_msg("%g is not within %g of %g", actual, tolerance, expected);
    }
}

TEST(a_ratio_is_one_of_means) {
    g_autoptr(Sample) slow = SAMPLE(1, 10, 20, 60);
    g_autoptr(Sample) fast = SAMPLE(2, 10, 20);
    assert_near(bootstrap_geomean(&(SampleRatio){slow, fast}, 1).value, 2, 1e-12);
}

TEST(a_geomean_weighs_long_and_short_workloads_alike) {
    g_autoptr(Sample) eight = SAMPLE(1, 8000, 8000);
    g_autoptr(Sample) one = SAMPLE(2, 1000, 1000);
    g_autoptr(Sample) half = SAMPLE(3, 5, 5);
    g_autoptr(Sample) whole = SAMPLE(4, 10, 10);
    Estimate geomean = bootstrap_geomean((SampleRatio[]){{eight, one}, {half, whole}}, 2);
    assert_near(geomean.value, 2, 1e-12);
    // The workloads disagree, but they are fixed: only invocations add to the interval.
    assert_near(geomean.low, 2, 1e-9);
    assert_near(geomean.high, 2, 1e-9);
}

TEST(one_invocation_gives_a_value_but_no_interval) {
    g_autoptr(Sample) single = SAMPLE(1, 30);
    g_autoptr(Sample) several = SAMPLE(2, 9, 10, 11);
    Estimate ratio = bootstrap_geomean(&(SampleRatio){single, several}, 1);
    assert_near(ratio.value, 3, 1e-12);
    assert_false(estimate_has_interval(ratio));
    assert_false(estimate_has_interval(student_mean((const double[]){30}, 1)));
}

TEST(no_workloads_give_no_geomean) {
    assert_false(estimate_has_value(bootstrap_geomean(NULL, 0)));
}

static Estimate bootstrap_mean(const Sample *sample) {
    g_autoptr(Sample) one = SAMPLE(0, 1, 1);
    return bootstrap_geomean(&(SampleRatio){sample, one}, 1);
}

// The mean is 1000 and its standard error is 7.071; with Student's 2.776 the interval is 1000 ± 19.6.
TEST(the_interval_of_a_mean_agrees_with_students) {
    g_autoptr(Sample) sample = SAMPLE(1, 980, 990, 1000, 1010, 1020);
    Estimate exact = student_mean((const double[]){980, 990, 1000, 1010, 1020}, 5);
    assert_near(exact.low, 980.368, 0.001);
    assert_near(exact.high, 1019.632, 0.001);
    Estimate mean = bootstrap_mean(sample);
    assert_near(mean.low, 980.4, 1.5);
    assert_near(mean.high, 1019.6, 1.5);
}

TEST(the_seed_decides_the_interval) {
    g_autoptr(Sample) first = SAMPLE(7, 101.3, 94.7, 110.9, 99.2, 104.1, 97.6, 120.4, 91.8);
    g_autoptr(Sample) again = SAMPLE(7, 101.3, 94.7, 110.9, 99.2, 104.1, 97.6, 120.4, 91.8);
    g_autoptr(Sample) other = SAMPLE(8, 101.3, 94.7, 110.9, 99.2, 104.1, 97.6, 120.4, 91.8);
    assert_true(bootstrap_mean(first).low == bootstrap_mean(again).low);
    assert_true(bootstrap_mean(first).low != bootstrap_mean(other).low);
}

// Timings are skewed to the right, as a log-normal distribution is.
static Sample *simulate(gsl_rng *random, double mean, double noise, size_t invocations) {
    double values[MOST_INVOCATIONS];
    for (size_t i = 0; i < invocations; i++) {
        values[i] = mean * gsl_ran_lognormal(random, -noise * noise / 2, noise);
    }
    return sample_new(values, invocations, (uint32_t)gsl_rng_get(random));
}

static bool interval_covers(gsl_rng *random, double true_ratio, size_t workloads, size_t invocations) {
    g_autoptr(GPtrArray) samples = g_ptr_array_new_with_free_func((GDestroyNotify)sample_free);
    SampleRatio ratios[MOST_WORKLOADS];
    for (size_t w = 0; w < workloads; w++) {
        double scale = (double)(w + 1);
        g_ptr_array_add(samples, simulate(random, 500 * scale * true_ratio, 0.04 * scale, invocations));
        g_ptr_array_add(samples, simulate(random, 500 * scale, 0.04 * scale, invocations));
        ratios[w] = (SampleRatio){samples->pdata[2 * w], samples->pdata[2 * w + 1]};
    }
    Estimate geomean = bootstrap_geomean(ratios, workloads);
    return geomean.low <= true_ratio && true_ratio <= geomean.high;
}

// The tolerance is three standard errors of a rate of 95% over this many trials.
static void assert_covers(double true_ratio, size_t workloads, size_t invocations) {
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    int covered = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        covered += interval_covers(random, true_ratio, workloads, invocations);
    }
    gsl_rng_free(random);
    assert_near((double)covered / TRIALS, 0.95, 3 * sqrt(0.95 * 0.05 / TRIALS));
}

TEST(ratios_cover_at_95_percent_with_three_invocations) {
    assert_covers(1.3, 1, 3);
}

TEST(ratios_cover_at_95_percent_with_ten_invocations) {
    assert_covers(0.7, 1, 10);
}

TEST(geomeans_cover_at_95_percent) {
    assert_covers(1.1, 3, 4);
}

TEST(a_configuration_differs_from_itself_one_time_in_twenty) {
    assert_covers(1, 2, 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ratio_is_one_of_means),
        cmocka_unit_test(a_geomean_weighs_long_and_short_workloads_alike),
        cmocka_unit_test(one_invocation_gives_a_value_but_no_interval),
        cmocka_unit_test(no_workloads_give_no_geomean),
        cmocka_unit_test(the_interval_of_a_mean_agrees_with_students),
        cmocka_unit_test(the_seed_decides_the_interval),
        cmocka_unit_test(ratios_cover_at_95_percent_with_three_invocations),
        cmocka_unit_test(ratios_cover_at_95_percent_with_ten_invocations),
        cmocka_unit_test(geomeans_cover_at_95_percent),
        cmocka_unit_test(a_configuration_differs_from_itself_one_time_in_twenty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

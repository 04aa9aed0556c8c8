// Everything here works on logarithms, where a ratio is a difference and a geomean is an average: each
// estimate is a weighted sum of the logarithms of means.

#include "experiments/lab/analysis/bootstrap.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_rng.h>
#include <gsl/gsl_statistics.h>

static const double TAIL = 0.025;

struct Sample {
    size_t count;
    double log_mean;
    double log_mean_variance;
    double *resampled_log_means; // NULL if there is only one value.
};

bool estimate_has_value(Estimate estimate) {
    return !isnan(estimate.value);
}

bool estimate_has_interval(Estimate estimate) {
    return !isnan(estimate.low);
}

static double *resample(const double *values, size_t count, uint32_t seed) {
    double *log_means = g_malloc_n(BOOTSTRAP_RESAMPLES, sizeof(double));
    gsl_rng *random = gsl_rng_alloc(gsl_rng_taus2);
    gsl_rng_set(random, seed);
    for (size_t r = 0; r < BOOTSTRAP_RESAMPLES; r++) {
        double sum = 0;
        // The generator gives 32 bits. Scaling them to an index is several times faster than dividing.
        for (size_t i = 0; i < count; i++) sum += values[(uint64_t)gsl_rng_get(random) * count >> 32];
        log_means[r] = log(sum / (double)count);
    }
    gsl_rng_free(random);
    return log_means;
}

Sample *sample_new(const double *values, size_t count, uint32_t seed) {
    double mean = gsl_stats_mean(values, 1, count);
    Sample sample = {.count = count, .log_mean = log(mean)};
    if (count > 1) {
        sample.log_mean_variance =
            gsl_stats_variance_m(values, 1, count, mean) / (double)count / (mean * mean);
        sample.resampled_log_means = resample(values, count, seed);
    }
    return g_memdup2(&sample, sizeof sample);
}

void sample_free(Sample *sample) {
    if (sample) g_free(sample->resampled_log_means);
    g_free(sample);
}

typedef struct {
    const Sample *sample;
    double weight;
} Term;

// With few invocations a percentile interval is too narrow, for two reasons. Resampling n values shows
// only (n - 1) / n of their variance. And it takes that variance as known, which calls for the normal
// quantile, when it is an estimate, which calls for Student's. This is the factor that undoes both; the
// degrees of freedom are Welch and Satterthwaite's. It tends to 1 as n grows.
static double small_sample_factor(const Term *terms, size_t count) {
    double variance = 0;
    double resampled_variance = 0;
    double uncertainty = 0;
    for (size_t i = 0; i < count; i++) {
        double n = (double)terms[i].sample->count;
        double share = terms[i].weight * terms[i].weight * terms[i].sample->log_mean_variance;
        variance += share;
        resampled_variance += share * (n - 1) / n;
        uncertainty += share * share / (n - 1);
    }
    if (uncertainty == 0) return 1;
    double degrees_of_freedom = variance * variance / uncertainty;
    return sqrt(variance / resampled_variance) * gsl_cdf_tdist_Qinv(TAIL, degrees_of_freedom) /
           gsl_cdf_ugaussian_Qinv(TAIL);
}

static Estimate estimate_sum(const Term *terms, size_t count) {
    double centre = 0;
    bool can_resample = true;
    for (size_t i = 0; i < count; i++) {
        centre += terms[i].weight * terms[i].sample->log_mean;
        can_resample &= terms[i].sample->count > 1;
    }
    if (!can_resample) return (Estimate){exp(centre), NAN, NAN};

    double sums[BOOTSTRAP_RESAMPLES] = {0};
    for (size_t i = 0; i < count; i++) {
        const double *log_means = terms[i].sample->resampled_log_means;
        for (size_t r = 0; r < BOOTSTRAP_RESAMPLES; r++) sums[r] += terms[i].weight * log_means[r];
    }
    size_t rank = (size_t)(TAIL * BOOTSTRAP_RESAMPLES);
    double low = gsl_stats_select(sums, 1, BOOTSTRAP_RESAMPLES, rank);
    double high = gsl_stats_select(sums, 1, BOOTSTRAP_RESAMPLES, BOOTSTRAP_RESAMPLES - 1 - rank);
    double factor = small_sample_factor(terms, count);
    return (Estimate){exp(centre), exp(centre + (low - centre) * factor),
                      exp(centre + (high - centre) * factor)};
}

Estimate bootstrap_mean(const Sample *sample) {
    return estimate_sum(&(Term){sample, 1}, 1);
}

Estimate bootstrap_geomean(const SampleRatio *ratios, size_t count) {
    if (count == 0) return NO_ESTIMATE;
    Term *terms = g_malloc_n(2 * count, sizeof(Term));
    for (size_t i = 0; i < count; i++) {
        terms[2 * i] = (Term){ratios[i].numerator, 1 / (double)count};
        terms[2 * i + 1] = (Term){ratios[i].denominator, -1 / (double)count};
    }
    Estimate geomean = estimate_sum(terms, 2 * count);
    g_free(terms);
    return geomean;
}

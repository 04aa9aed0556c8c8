// Everything here works on logarithms, where a ratio is a difference and a geomean is an average: each
// estimate is a weighted sum of the logarithms of means.

#include "experiments/lab/analysis/bootstrap.h"

#include <gsl/gsl_cdf.h>

#include <gsl/gsl_statistics.h>

static const double TAIL = 0.025;

struct Sample {
    size_t count;
    double log_mean;
    double log_mean_variance;
    double *resampled_log_means; // NULL if there is only one value.
    double offset; // How far sample_offset_bias has put the middle of the resamples from log_mean.
};

bool estimate_has_value(Estimate estimate) {
    return !isnan(estimate.value);
}

bool estimate_has_interval(Estimate estimate) {
    return !isnan(estimate.low);
}

// SplitMix64. A large report draws billions of numbers, and a call into GSL for each would take most of its
// time.
static uint64_t next_random(uint64_t *state) {
    uint64_t bits = *state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

// Turns sums into the logarithms of means. Timings seldom lie far apart, and then a short series around their
// middle is exact to 1e-9 and several times faster than log.
static void take_log_means(double sums[BOOTSTRAP_RESAMPLES], const double *values, size_t count) {
    double least = 0;
    double most = 0;
    gsl_stats_minmax(&least, &most, values, 1, count);
    if (most > 1.5 * least) {
        for (size_t r = 0; r < BOOTSTRAP_RESAMPLES; r++) sums[r] = log(sums[r] / (double)count);
        return;
    }
    double log_middle = log(sqrt(least * most));
    double middle_sum = sqrt(least * most) * (double)count;
    for (size_t r = 0; r < BOOTSTRAP_RESAMPLES; r++) {
        double z = (sums[r] - middle_sum) / (sums[r] + middle_sum);
        sums[r] = log_middle + z * (2 + z * z * (2.0 / 3 + z * z * (2.0 / 5 + z * z * (2.0 / 7))));
    }
}

static double *resample(const double *values, size_t count, uint32_t seed) {
    double *log_means = g_malloc_n(BOOTSTRAP_RESAMPLES, sizeof(double));
    uint64_t state = seed;
    state = next_random(&state);
    // Each half of a random number, scaled to an index, serves one of two resamples.
    for (size_t r = 0; r < BOOTSTRAP_RESAMPLES; r += 2) {
        double sums[2] = {0, 0};
        for (size_t i = 0; i < count; i++) {
            uint64_t bits = next_random(&state);
            sums[0] += values[(bits >> 32) * count >> 32];
            sums[1] += values[(bits & UINT32_MAX) * count >> 32];
        }
        log_means[r] = sums[0];
        log_means[r + 1] = sums[1];
    }
    take_log_means(log_means, values, count);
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

Sample *sample_least(Sample *one, Sample *other) {
    if (!one || !other) return one ? one : other;
    Sample *lesser = one->log_mean <= other->log_mean ? one : other;
    Sample *greater = one->log_mean <= other->log_mean ? other : one;
    g_assert(lesser != greater);
    for (size_t r = 0; lesser->count > 1 && greater->count > 1 && r < BOOTSTRAP_RESAMPLES; r++) {
        lesser->resampled_log_means[r] = MIN(lesser->resampled_log_means[r], greater->resampled_log_means[r]);
    }
    sample_free(greater);
    return lesser;
}

Sample *sample_offset_bias(Sample *least) {
    if (!least || least->count < 2) return least;
    double bias = gsl_stats_mean(least->resampled_log_means, 1, BOOTSTRAP_RESAMPLES) - least->log_mean;
    for (size_t r = 0; r < BOOTSTRAP_RESAMPLES; r++) least->resampled_log_means[r] -= 2 * bias;
    least->offset = -bias;
    return least;
}

Estimate student_mean(const double *values, size_t count) {
    double mean = gsl_stats_mean(values, 1, count);
    if (count < 2) return (Estimate){mean, NAN, NAN};
    double margin = gsl_cdf_tdist_Qinv(TAIL, (double)count - 1) * gsl_stats_sd_m(values, 1, count, mean) /
                    sqrt((double)count);
    return (Estimate){mean, mean - margin, mean + margin};
}

typedef struct {
    const Sample *sample;
    double weight;
} Term;

// With few invocations a percentile interval is too narrow, for two reasons. Resampling n values shows
// only (n - 1) / n of their variance. And it takes that variance as known, which calls for the normal
// quantile, when it is an estimate, which calls for Student's. This is the factor that undoes both; the
// degrees of freedom are Welch and Satterthwaite's. It tends to 1 as n grows.
static double small_sample_factor(const Term *terms, size_t count, size_t family) {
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
    return sqrt(variance / resampled_variance) *
           gsl_cdf_tdist_Qinv(TAIL / (double)family, degrees_of_freedom) / gsl_cdf_ugaussian_Qinv(TAIL);
}

// The percentile at one end: `sign` is 1 for the lower and -1 for the upper. Only values that are no further
// in than a cut need ranking, and the first few hundred show where to cut.
static double percentile(const double sums[BOOTSTRAP_RESAMPLES], double sign) {
    enum { SURVEYED = 250, CUT_RANK = 20 };
    double outer[BOOTSTRAP_RESAMPLES];
    for (size_t r = 0; r < SURVEYED; r++) outer[r] = sign * sums[r];
    const double cuts[] = {gsl_stats_select(outer, 1, SURVEYED, CUT_RANK), INFINITY};
    size_t rank = (size_t)(TAIL * BOOTSTRAP_RESAMPLES);
    size_t kept = 0;
    for (size_t attempt = 0; attempt < G_N_ELEMENTS(cuts) && kept <= rank; attempt++) {
        kept = 0;
        for (size_t r = 0; r < BOOTSTRAP_RESAMPLES; r++) {
            outer[kept] = sign * sums[r];
            kept += sign * sums[r] <= cuts[attempt];
        }
    }
    return kept > rank ? sign * gsl_stats_select(outer, 1, kept, rank) : NAN;
}

static Estimate estimate_sum(const Term *terms, size_t count, size_t family) {
    double centre = 0;
    double middle = 0; // The widening is about this, so that it does not multiply an offset.
    bool can_resample = true;
    for (size_t i = 0; i < count; i++) {
        centre += terms[i].weight * terms[i].sample->log_mean;
        middle += terms[i].weight * (terms[i].sample->log_mean + terms[i].sample->offset);
        can_resample &= terms[i].sample->count > 1;
    }
    if (!can_resample) return (Estimate){exp(centre), NAN, NAN};

    double sums[BOOTSTRAP_RESAMPLES] = {0};
    for (size_t i = 0; i < count; i++) {
        const double *log_means = terms[i].sample->resampled_log_means;
        for (size_t r = 0; r < BOOTSTRAP_RESAMPLES; r++) sums[r] += terms[i].weight * log_means[r];
    }
    double low = percentile(sums, 1);
    double high = percentile(sums, -1);
    double factor = small_sample_factor(terms, count, family);
    // Where points tie for a least, the resamples show only about a third of its bias. The end on that side
    // allows for the rest.
    double unseen = 2 * (middle - centre);
    low = middle + (low - middle) * factor + MIN(unseen, 0);
    high = middle + (high - middle) * factor + MAX(unseen, 0);
    return (Estimate){exp(centre), exp(MIN(low, centre)), exp(MAX(high, centre))};
}

Estimate sample_ratio(SampleRatio ratio) {
    return (Estimate){exp(ratio.numerator->log_mean - ratio.denominator->log_mean), NAN, NAN};
}

Estimate bootstrap_geomean(const SampleRatio *ratios, size_t count) {
    return bootstrap_geomean_among(ratios, count, 1);
}

Estimate bootstrap_geomean_among(const SampleRatio *ratios, size_t count, size_t family) {
    if (count == 0) return NO_ESTIMATE;
    Term *terms = g_malloc_n(2 * count, sizeof(Term));
    for (size_t i = 0; i < count; i++) {
        terms[2 * i] = (Term){ratios[i].numerator, 1 / (double)count};
        terms[2 * i + 1] = (Term){ratios[i].denominator, -1 / (double)count};
    }
    Estimate geomean = estimate_sum(terms, 2 * count, family);
    g_free(terms);
    return geomean;
}

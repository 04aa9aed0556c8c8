// Means, ratios of means and geomeans of ratios, with 95% intervals.
//
// The process invocation is the sample. Invocations are resampled inside each workload and the workloads
// stay fixed, so an interval speaks of these workloads and not of programs in general.
#pragma once

#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

enum { BOOTSTRAP_RESAMPLES = 10000 };

// The value is NAN if there is none. The bounds are NAN if some sample has only one value.
typedef struct {
    double value;
    double low;
    double high;
} Estimate;

#define NO_ESTIMATE ((Estimate){NAN, NAN, NAN})

bool estimate_has_value(Estimate estimate);
bool estimate_has_interval(Estimate estimate);

// The invocations of one point, resampled once for all the estimates that use them.
typedef struct Sample Sample;

// Takes at least one value, all positive. Samples that are to be compared need different seeds.
Sample *sample_new(const double *values, size_t count, uint32_t seed);
void sample_free(Sample *sample);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sample, sample_free)

// Takes both, either of which may be NULL, and gives a sample that is the lesser of them in every resample.
// So an interval allows for not knowing which is the lesser.
Sample *sample_least(Sample *one, Sample *other);

// The least of several noisy means is too low, and its resamples are lower still. Once all are in, this moves
// the resamples to the other side of it, where the truth is likely to be. It takes NULL.
Sample *sample_offset_bias(Sample *least);

// The mean of at least one value, with Student's interval.
Estimate student_mean(const double *values, size_t count);

typedef struct {
    const Sample *numerator;
    const Sample *denominator;
} SampleRatio;

// The ratio of the means, without the work of an interval.
Estimate sample_ratio(SampleRatio ratio);

// The geomean of the ratios of means; with a count of 1, simply the ratio.
Estimate bootstrap_geomean(const SampleRatio *ratios, size_t count);

// With an interval so wide that `family` of them all cover together at the stated rate (Bonferroni).
Estimate bootstrap_geomean_among(const SampleRatio *ratios, size_t count, size_t family);

// Tells from a pilot how long a sweep will take and how wide its intervals will be.
//
// The pilot runs each workload three times under one configuration, and each other configuration once, on the
// quickest workload that has it. Its runs are kept in results.db, apart from the sweep's, so it is made once.
#pragma once

#include "experiments/lab/run/sweep.h"

typedef struct {
    double seconds;   // For one round of the workload.
    double variation; // The standard deviation of a run's time over its mean; NAN if it has no points.
} WorkloadForecast;

typedef struct {
    GArray *workloads; // Of WorkloadForecast.
    double round_seconds;
    size_t failed_configurations;
} Forecast;

Forecast *forecast_new(const Sweep *sweep, GError **error);

// Half the width of the 95% interval of a ratio between two configurations, as a fraction. Just past the last
// workload is the geomean. NAN with one invocation.
double forecast_margin(const Forecast *forecast, size_t workload, uint32_t invocations);

// Trims the spec, which must be the sweep's, until the whole sweep fits: first its invocations, down to
// three, and if that is not enough its design, to one axis at a time.
bool forecast_fit(Sweep *sweep, Spec *spec, double budget_seconds, GError **error);

void forecast_free(Forecast *forecast);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Forecast, forecast_free)

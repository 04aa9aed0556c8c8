// The wording that tables, figures and findings share.
#pragma once

#include "experiments/lab/analysis/comparison.h"

// A measured quantity to at least three significant digits, with no exponent.
const char *phrase_number(double value);

// Three decimals, because polling schemes differ by fractions of a percent.
const char *phrase_ratio(Estimate ratio);

// "1.082 to 1.160"; the estimate must have an interval.
const char *phrase_interval(Estimate ratio);

// "1.120 (1.082 to 1.160)".
const char *phrase_estimate(Estimate ratio);

// "the whole process" or "the last iteration".
const char *phrase_span(const Plan *plan);

#define PHRASE_MARGIN "± reaches the farther end of the 95% interval."

// "±3.1%", which reaches the farther end of the interval; "" if there is none.
const char *phrase_margin(Estimate estimate);

// The sentence that explains how intervals are shown or, if the sweep cannot have any, one that says so.
const char *phrase_intervals(const Plan *plan, const char *explanation);

// "dispatch, heap 64m".
const char *phrase_title(const Comparison *comparison);

// A sentence that names the workloads left out of the geomeans, after a space; "" if there are none.
const char *phrase_dropped(const Plan *plan, const Words *dropped);

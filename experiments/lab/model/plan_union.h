// Joins the plans of sweeps that measured the same things in the same way.
#pragma once

#include "experiments/lab/model/plan.h"

// Adds to `plan` what only `other` has. It fails, and leaves `plan` unfit for use, if one name would come to
// stand for two things. Labels and invocations are left for the caller to settle.
bool plan_unite(Plan *plan, const Plan *other, GError **error);

// The first thing that the plans describe differently, among the facts of sections that start with `prefix`
// and that both have; NULL if there is none.
const char *plan_disagreement(const Plan *one, const Plan *other, const char *prefix, const char *name);

// A configuration as the command line names it: by its label, by a baseline's name, or by levels such as
// "gc=copying,heap=2x". An axis that is not named stays at the reference.
#pragma once

#include "experiments/lab/model/plan.h"

// The heap is NULL if the text names none. The result is the caller's.
Configuration *selector_parse(const Plan *plan, const char *text, GError **error);

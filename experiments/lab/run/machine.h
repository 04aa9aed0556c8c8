// The record of the machine that a sweep runs on.
#pragma once

#include "experiments/lab/model/plan.h"

#include <sched.h>

// Adds the machine's facts to the plan. Returns a short description, by which runs made on different
// kinds of machine can be told apart.
const char *machine_describe(Plan *plan, const cpu_set_t *cpus);

// The load average over the last minute, or NAN.
double machine_load(void);

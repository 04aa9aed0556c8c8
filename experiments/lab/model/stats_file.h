// Takes measurements from the stats file of a run on Cupper.
#pragma once

#include "experiments/lab/model/measurement.h"

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

// What the NULL-terminated keys lead to: NULL, or NAN, if it is not there.
const json_t *stats_file_at(const json_t *stats, const char *const *keys);
double stats_file_number(const json_t *stats, const char *const *keys);

// Adds the readings of the process and of each iteration, and the curves of the last.
void stats_file_read(const json_t *stats, Measurement *measurement);

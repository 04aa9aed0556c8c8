// Named numbers from one run. A name holds one number, a curve, or a number for each iteration.
#pragma once

#include "experiments/lab/base/text.h"

#include <jansson.h>

typedef struct {
    const char *name;
    size_t count;
    double *values; // NAN where nothing was measured.
} Reading;

// Of Reading. Every function that only reads takes NULL as empty.
typedef GArray Readings;

// Creates the list if need be. Setting NAN does nothing.
void readings_set(Readings **readings, const char *name, size_t index, double value);
void readings_set_all(Readings **readings, const char *name, const double *values, size_t count);

// `name` must be interned, since a report makes millions of these look-ups.
double readings_get(const Readings *readings, const char *name, size_t index);

// How many values the name has, absent ones included.
size_t readings_length(const Readings *readings, const char *name);

size_t readings_count(const Readings *readings);
const Reading *readings_at(const Readings *readings, size_t index);

// An object of arrays, with null for NAN.
json_t *readings_to_json(const Readings *readings);
Readings *readings_from_json(json_t *object);

void readings_free(Readings *readings);

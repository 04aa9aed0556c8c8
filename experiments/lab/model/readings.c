#include "experiments/lab/model/readings.h"

#include <math.h>

size_t readings_count(const Readings *readings) {
    return readings ? readings->len : 0;
}

const Reading *readings_at(const Readings *readings, size_t index) {
    return &g_array_index(readings, Reading, index);
}

static Reading *find(const Readings *readings, const char *interned) {
    for (size_t i = 0; i < readings_count(readings); i++) {
        if (readings_at(readings, i)->name == interned) return &g_array_index(readings, Reading, i);
    }
    return NULL;
}

void readings_set(Readings **readings, const char *name, size_t index, double value) {
    if (!isfinite(value)) return;
    if (!*readings) *readings = g_array_new(false, false, sizeof(Reading));
    Reading fresh = {.name = g_intern_string(name)};
    Reading *reading = find(*readings, fresh.name);
    if (!reading) {
        g_array_append_val(*readings, fresh);
        reading = &g_array_index(*readings, Reading, (*readings)->len - 1);
    }
    if (index >= reading->count) reading->values = g_realloc_n(reading->values, index + 1, sizeof(double));
    while (reading->count <= index) reading->values[reading->count++] = NAN;
    reading->values[index] = value;
}

void readings_set_all(Readings **readings, const char *name, const double *values, size_t count) {
    for (size_t i = count; i-- > 0;) readings_set(readings, name, i, values[i]);
}

double readings_get(const Readings *readings, const char *name, size_t index) {
    const Reading *reading = find(readings, name);
    return reading && index < reading->count ? reading->values[index] : NAN;
}

size_t readings_length(const Readings *readings, const char *name) {
    const Reading *reading = find(readings, g_intern_string(name));
    return reading ? reading->count : 0;
}

static json_t *number_to_json(double value) {
    if (isnan(value)) return json_null();
    return value == trunc(value) && fabs(value) < 0x1p53 ? json_integer((json_int_t)value) : json_real(value);
}

json_t *readings_to_json(const Readings *readings) {
    json_t *object = json_object();
    for (size_t i = 0; i < readings_count(readings); i++) {
        const Reading *reading = readings_at(readings, i);
        json_t *values = json_array();
        for (size_t v = 0; v < reading->count; v++)
            json_array_append_new(values, number_to_json(reading->values[v]));
        json_object_set_new(object, reading->name, values);
    }
    return object;
}

Readings *readings_from_json(json_t *object) {
    if (json_object_size(object) == 0) return NULL;
    Readings *readings = g_array_sized_new(false, false, sizeof(Reading), (guint)json_object_size(object));
    const char *name = NULL;
    json_t *values = NULL;
    json_object_foreach(object, name, values) {
        size_t count = json_array_size(values);
        Reading reading = {g_intern_string(name), count, g_malloc_n(count, sizeof(double))};
        for (size_t i = 0; i < count; i++) {
            const json_t *value = json_array_get(values, i);
            reading.values[i] = json_is_number(value) ? json_number_value(value) : NAN;
        }
        g_array_append_val(readings, reading);
    }
    return readings;
}

void readings_free(Readings *readings) {
    for (size_t i = 0; i < readings_count(readings); i++) g_free(readings_at(readings, i)->values);
    if (readings) g_array_unref(readings);
}

#include "experiments/lab/base/units.h"

#include "experiments/lab/base/text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

typedef struct {
    const char *spellings[7];
    double factor;
} Unit;

static bool parse_quantity(const char *text, const Unit *units, size_t unit_count, double *value) {
    // Counting the digits first keeps out the signs, exponents and hexadecimal that strtod accepts.
    size_t digits = strspn(text, "0123456789.");
    g_autofree char *numeral = g_strndup(text, digits);
    char *end = NULL;
    double number = g_ascii_strtod(numeral, &end);
    if (*end != '\0' || number <= 0 || number > 1e9) return false;

    // Normalising turns the no-break space of a word processor into an ordinary one.
    g_autofree char *normal = g_utf8_normalize(text + digits, -1, G_NORMALIZE_ALL_COMPOSE);
    if (!normal) return false;
    g_autofree char *unit = g_ascii_strdown(g_strchomp(g_strchug(normal)), -1);
    for (size_t i = 0; i < unit_count; i++) {
        if (!g_strv_contains(units[i].spellings, unit)) continue;
        *value = number * units[i].factor;
        return true;
    }
    return false;
}

bool units_parse_size(const char *text, uint64_t *bytes) {
    static const Unit kilobytes_in[] = {
        {{"k", "kb", "kib"}, 1}, {{"m", "mb", "mib"}, 0x1p10}, {{"g", "gb", "gib"}, 0x1p20}};
    double kilobytes = 0;
    if (!parse_quantity(text, kilobytes_in, G_N_ELEMENTS(kilobytes_in), &kilobytes)) return false;
    *bytes = (uint64_t)ceil(kilobytes) * KILOBYTE;
    return true;
}

bool units_parse_multiple(const char *text, double *multiple) {
    static const Unit times = {{"x", "×"}, 1};
    return parse_quantity(text, &times, 1, multiple);
}

bool units_parse_duration(const char *text, double *seconds) {
    static const Unit seconds_in[] = {
        {{"ms"}, 0.001},
        {{"", "s", "sec", "second", "seconds"}, 1},
        {{"m", "min", "minute", "minutes"}, 60},
        {{"h", "hour", "hours"}, 3600},
    };
    return parse_quantity(text, seconds_in, G_N_ELEMENTS(seconds_in), seconds);
}

const char *units_format_size(uint64_t bytes) {
    if (bytes % GIGABYTE == 0) return text_format("%" PRIu64 "g", bytes / GIGABYTE);
    if (bytes % MEGABYTE == 0) return text_format("%" PRIu64 "m", bytes / MEGABYTE);
    if (bytes % KILOBYTE == 0) return text_format("%" PRIu64 "k", bytes / KILOBYTE);
    return text_format("%" PRIu64, bytes);
}

const char *units_format_duration(double seconds) {
    long whole = lround(seconds);
    if (whole < 60) return text_format("%lds", whole);
    if (whole < 3600) return text_format("%ldm%02lds", whole / 60, whole % 60);
    return text_format("%ldh%02ldm", whole / 3600, whole / 60 % 60);
}

// Quantities as people write them. A space may stand before the unit, and case does not matter.
#pragma once

#include <stdbool.h>
#include <stdint.h>

static const uint64_t KILOBYTE = UINT64_C(1) << 10;
static const uint64_t MEGABYTE = UINT64_C(1) << 20;
static const uint64_t GIGABYTE = UINT64_C(1) << 30;

// "256m", "256 MB", "1.5GiB": powers of 1,024, as in -Xmx. The unit is required, because a bare 256
// means bytes to a JVM and megabytes to most of its users.
bool units_parse_size(const char *text, uint64_t *bytes);

// "1.5x".
bool units_parse_multiple(const char *text, double *multiple);

// "90s", "2 min", "8h"; a bare number is seconds.
bool units_parse_duration(const char *text, double *seconds);

// In the largest unit that is exact, spelt as -Xmx takes it.
const char *units_format_size(uint64_t bytes);

// "45s", "3m05s", "2h10m".
const char *units_format_duration(double seconds);

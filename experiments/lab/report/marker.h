// What tells the series of a figure apart, and the room that its names take.
#pragma once

#include "experiments/lab/base/text.h"

// Lengths are in pixels, of which FULL_WIDTH span a paper's two columns.
enum { FULL_WIDTH = 900, MARKER_COUNT = 8 };

typedef struct {
    const char *colour;
    int shape;
} Marker;

extern const Marker markers[MARKER_COUNT];

// The part of a plot command that selects a marker, or with a size of 0 only its colour.
const char *marker_style(size_t number, double size);

// A gnuplot string of at most `longest` characters, and an estimate of its width that errs on the wide side.
const char *marker_quoted(const char *text, size_t longest);
int marker_pixels(const char *text, size_t longest);

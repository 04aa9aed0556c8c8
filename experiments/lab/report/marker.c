#include "experiments/lab/report/marker.h"

#include "experiments/lab/base/escape.h"
#include "experiments/lab/base/terminal.h"

enum { CHARACTER_WIDTH = 7 };

// Okabe and Ito's colours, which people with the common kinds of colour blindness can tell apart, with grey
// for their yellow, which is faint on white. The shapes differ too, for a page printed in grey.
const Marker markers[MARKER_COUNT] = {{"#0072B2", 7},  {"#D55E00", 5},  {"#009E73", 9}, {"#CC79A7", 13},
                                      {"#E69F00", 11}, {"#56B4E9", 15}, {"#000000", 6}, {"#888888", 4}};

const char *marker_style(size_t number, double size) {
    if (size == 0) return text_format("linecolor rgb '%s' pointtype -1", markers[number].colour);
    return text_format("linecolor rgb '%s' pointtype %d pointsize %g * marker_scale", markers[number].colour,
                       markers[number].shape, size);
}

const char *marker_quoted(const char *text, size_t longest) {
    return escape_gnuplot(terminal_shorten(text, longest));
}

int marker_pixels(const char *text, size_t longest) {
    return (int)MIN(terminal_text_width(text), longest) * CHARACTER_WIDTH;
}

// Draws figures with gnuplot.
#pragma once

#include <glib.h>
#include <stdbool.h>

// A drawing whose script says nothing of its format. It multiplies each point size by `marker_scale`.
typedef struct {
    int width; // In pixels.
    int height;
    GString *script;
    // Once it is rendered: an <svg> element, fit both for a file of its own and for an HTML page, and a PDF.
    GString *svg;
    GString *pdf;
} Figure;

Figure *figure_new(int width, int height);
void figure_line(Figure *figure, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Sets the border that all figures share, with a grid across the axis "x" or "y".
void figure_frame(Figure *figure, const char *axis);
void figure_free(Figure *figure);

// The path of gnuplot. A sweep asks before it starts, not to find out hours later that it is missing.
const char *gnuplot_find(GError **error);

// Renders a list of Figures.
bool gnuplot_render(const GPtrArray *figures, GError **error);

// Draws a figure with gnuplot.
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { FIGURE_FONT_SIZE = 13 };

// A drawing that says nothing of its format, so that one figure can be rendered in several.
typedef struct {
    int width; // In pixels.
    int height;
    GString *script;
} Figure;

Figure *figure_new(int width, int height);
void figure_line(Figure *figure, const char *format, ...) G_GNUC_PRINTF(2, 3);
void figure_free(Figure *figure);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Figure, figure_free)

// The path of gnuplot. A sweep asks before it starts, not to find out hours later that it is missing.
const char *gnuplot_find(GError **error);

// An <svg> element, fit both for a file of its own and for an HTML page. `id` is an identifier that
// keeps its parts apart from those of other figures on the page.
char *gnuplot_svg(const Figure *figure, const char *id, GError **error);

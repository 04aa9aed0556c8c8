#include "experiments/lab/report/gnuplot.h"

#include "experiments/lab/base/error.h"
#include "experiments/lab/base/files.h"
#include "experiments/lab/base/process.h"
#include "experiments/lab/base/stream.h"
#include "experiments/lab/report/marker.h"

#include <string.h>

enum { FONT_PIXELS = 13, TIMEOUT_SECONDS = 3600 };

// The width of the text in a paper with two columns.
static const double FULL_WIDTH_INCHES = 7;

Figure *figure_new(int width, int height) {
    Figure figure = {width, height, g_string_new(NULL), g_string_new(NULL), g_string_new(NULL)};
    return g_memdup2(&figure, sizeof figure);
}

void figure_line(Figure *figure, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(figure->script, format, arguments);
    va_end(arguments);
    g_string_append_c(figure->script, '\n');
}

void figure_frame(Figure *figure, const char *axis) {
    figure_line(figure, "set grid %stics linetype 1 linecolor rgb '#e6e6e6'", axis);
    figure_line(figure, "set border 3 linecolor rgb '#555555'\nset errorbars 0.6");
}

void figure_free(Figure *figure) {
    g_string_free(figure->script, true);
    g_string_free(figure->svg, true);
    g_string_free(figure->pdf, true);
    g_free(figure);
}

const char *gnuplot_find(GError **error) {
    return process_find_tool("gnuplot", "gnuplot-nox", error);
}

// Enhanced text would read the _ ^ @ & { } in a name as markup. The SVG's name keeps its parts apart from
// those of other figures on the page. The PDF's scales make it look as the SVG does.
static void add_to_script(GString *script, const Figure *figure, size_t number) {
    double inch = FULL_WIDTH / FULL_WIDTH_INCHES;
    g_string_append_printf(
        script,
        "reset\nmarker_scale = 1\nset terminal svg size %d,%d dynamic noenhanced font 'Helvetica,%d' "
        "background 'white' name 'figure%zu'\nset output '%zu.svg'\n%sunset output\n",
        figure->width, figure->height, FONT_PIXELS, number, number, figure->script->str);
    g_string_append_printf(
        script,
        "reset\nmarker_scale = 0.7\nset terminal pdfcairo size %.4fin,%.4fin noenhanced font 'Helvetica,%d' "
        "fontscale 0.42 linewidth 0.9\nset output '%zu.pdf'\n%sunset output\n",
        figure->width / inch, figure->height / inch, FONT_PIXELS, number, figure->script->str);
}

static bool collect(Figure *figure, const char *folder, size_t number, GError **error) {
    g_autoptr(GBytes) svg = stream_take_file(text_format("%s/%zu.svg", folder, number));
    g_autoptr(GBytes) pdf = stream_take_file(text_format("%s/%zu.pdf", folder, number));
    g_autofree char *document = stream_tail(svg, SIZE_MAX);
    const char *element = strstr(document, "<svg");
    // gnuplot does not notice a full disk.
    if (!element || !strstr(element, "</svg>") || !stream_line_with(pdf, "%%EOF")) {
        return lab_fail(error, "gnuplot left a figure unfinished; is there room in %s?", g_get_tmp_dir());
    }
    // A browser would show gnuplot's names for the parts of a plot as tooltips.
    for (const char *title; (title = strstr(element, "<title>")) && strstr(title, "</title>");) {
        g_string_append_len(figure->svg, element, title - element);
        element = strstr(title, "</title>") + strlen("</title>");
    }
    g_string_append(figure->svg, element);
    g_string_append_len(figure->pdf, g_bytes_get_data(pdf, NULL), (gssize)g_bytes_get_size(pdf));
    return true;
}

// One process draws them all, since starting it and its fonts costs more than most figures do.
bool gnuplot_render(const GPtrArray *figures, GError **error) {
    if (figures->len == 0) return true;
    const char *gnuplot = gnuplot_find(error);
    const char *folder = gnuplot ? files_make_temporary(error) : NULL;
    if (!folder) return false;
    g_autoptr(GString) script = g_string_new("set encoding utf8\n");
    for (size_t i = 0; i < figures->len; i++) add_to_script(script, figures->pdata[i], i);
    ProcessRequest request = {.command =
                                  (const char *const[]){gnuplot, "--default-settings", "/dev/stdin", NULL},
                              .directory = folder,
                              .input = script->str,
                              .timeout_seconds = TIMEOUT_SECONDS};
    g_autoptr(Process) process = process_run(&request, error);
    bool rendered = process && process_succeeded(process);
    if (process && !rendered) {
        g_autofree char *complaint = stream_tail(process->err, 300);
        lab_fail(error, "gnuplot failed: %s", text_printable(complaint, strlen(complaint)));
    }
    for (size_t i = 0; rendered && i < figures->len; i++)
        rendered = collect(figures->pdata[i], folder, i, error);
    files_remove_tree(folder);
    return rendered;
}

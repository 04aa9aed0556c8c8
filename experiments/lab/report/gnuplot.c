#include "experiments/lab/report/gnuplot.h"

#include "experiments/lab/base/error.h"
#include "experiments/lab/base/process.h"
#include "experiments/lab/base/stream.h"

#include <string.h>

Figure *figure_new(int width, int height) {
    Figure figure = {width, height, g_string_new(NULL)};
    return g_memdup2(&figure, sizeof figure);
}

void figure_line(Figure *figure, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(figure->script, format, arguments);
    va_end(arguments);
    g_string_append_c(figure->script, '\n');
}

void figure_free(Figure *figure) {
    g_string_free(figure->script, true);
    g_free(figure);
}

const char *gnuplot_find(GError **error) {
    char *path = g_find_program_in_path("gnuplot");
    if (path) return text_take(path);
    lab_fail(error,
             "the report needs gnuplot, which is not on the PATH; install the Debian package gnuplot-nox");
    return NULL;
}

char *gnuplot_svg(const Figure *figure, const char *id, GError **error) {
    const char *gnuplot = gnuplot_find(error);
    if (!gnuplot) return NULL;
    // Enhanced text would read the _ ^ @ & { } in a name as markup.
    g_autofree char *script =
        g_strdup_printf("set encoding utf8\nset terminal svg size %d,%d dynamic noenhanced font "
                        "'Helvetica,%d' background 'white' name '%s'\n%s",
                        figure->width, figure->height, FIGURE_FONT_SIZE, id, figure->script->str);
    g_autoptr(Process) process = process_run_tool(
        (const char *const[]){gnuplot, "--default-settings", "/dev/stdin", NULL}, script, error);
    if (!process) return NULL;
    g_autofree char *document = stream_tail(process->out, SIZE_MAX);
    const char *element = strstr(document, "<svg");
    if (!element) {
        lab_fail(error, "gnuplot drew no SVG");
        return NULL;
    }
    // A browser would show gnuplot's names for the parts of a plot as tooltips.
    g_autoptr(GRegex) titles = g_regex_new("<title>[^<]*</title>", 0, 0, NULL);
    return g_regex_replace_literal(titles, element, -1, 0, "", 0, error);
}

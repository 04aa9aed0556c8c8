#include "experiments/lab/report/figures.h"

#include "experiments/lab/base/escape.h"
#include "experiments/lab/base/terminal.h"
#include "experiments/lab/report/marker.h"

enum { ROW_HEIGHT = 22, LONGEST_LABEL = 72, LONGEST_WORKLOAD = 24 };

bool figures_can_tell_apart(const Comparison *comparison) {
    return comparison->entries->len <= MARKER_COUNT;
}

static size_t workload_count(const Comparison *comparison) {
    return comparison->results->plan->workloads->len;
}

// The ratio on a workload or, just past the last workload, the geomean.
static Estimate estimate_at(const Comparison *comparison, const Entry *entry, size_t position) {
    return position < workload_count(comparison) ? entry->ratios[position] : entry->geomean;
}

// Sets up the axis of ratios, "x" or "y", to hold 1 and all that is drawn. fmin and fmax pass over NAN.
static void set_ratio_axis(Figure *figure, const char *axis, const Comparison *comparison,
                           bool with_workload_intervals) {
    double low = 1;
    double high = 1;
    for (size_t i = 0; i < comparison->entries->len; i++) {
        for (size_t position = 0; position <= workload_count(comparison); position++) {
            Estimate ratio = estimate_at(comparison, comparison_entry(comparison, i), position);
            bool with_interval = with_workload_intervals || position == workload_count(comparison);
            low = fmin(low, fmin(ratio.value, with_interval ? ratio.low : NAN));
            high = fmax(high, fmax(ratio.value, with_interval ? ratio.high : NAN));
        }
    }
    bool is_logarithmic = high / low > 4;
    double padding = fmax(pow(high / low, 0.06), 1.005);
    if (is_logarithmic) figure_line(figure, "set logscale %s 2", axis);
    figure_line(figure, "set %srange [%.9g:%.9g]", axis, low / padding, high * padding);
    figure_line(figure, "set %stics nomirror out scale 0.5,0 format '%s×'", axis,
                is_logarithmic ? "%.4g" : "%g");
    figure_line(figure, "set %slabel 'relative time%s, lower is faster'", axis,
                is_logarithmic ? " (log scale)" : "");
    figure_frame(figure, axis);
}

// A point without an interval has NaN for its bounds, so it is drawn but its error bar is not.
static void add_datum(Figure *figure, double position, Estimate ratio) {
    if (estimate_has_value(ratio)) {
        figure_line(figure, "%g %.9g %.9g %.9g", position, ratio.value, ratio.low, ratio.high);
    }
}

// Writes the names under the groups, slanted if they would collide, and returns the height they need.
static int add_group_names(Figure *figure, const Comparison *comparison) {
    const Words *workloads = comparison->results->plan->workloads;
    int widest = marker_pixels("geomean", LONGEST_WORKLOAD);
    for (size_t w = 0; w < workloads->len; w++) {
        widest = MAX(widest, marker_pixels(words_at(workloads, w), LONGEST_WORKLOAD));
    }
    bool is_slanted = widest > (FULL_WIDTH - 120) / (int)(workloads->len + 1);
    for (size_t w = 0; w <= workloads->len; w++) {
        const char *name = w < workloads->len ? words_at(workloads, w) : "geomean";
        figure_line(figure, "set label %s at first %zu, graph 0 %s offset 0,-0.9",
                    marker_quoted(name, LONGEST_WORKLOAD), w, is_slanted ? "right rotate by 50" : "center");
        if (w > 0) {
            figure_line(figure,
                        "set arrow from first %zu-0.5, graph 0 to first %zu-0.5, graph 1 nohead back "
                        "linecolor rgb '#e6e6e6'",
                        w, w);
        }
    }
    return is_slanted ? 30 + widest * 3 / 4 : 36;
}

// Writes the data of one entry as the block $series<number>, and names the cause in each of its gaps.
static void add_series(Figure *figure, const Comparison *comparison, const Entry *entry, size_t number,
                       size_t marker) {
    double count = (double)comparison->entries->len - 1;
    double shift = ((double)number - (count - 1) / 2) * fmin(0.2, 0.8 / count);
    for (size_t w = 0; w < workload_count(comparison); w++) {
        const char *gap = comparison_gap(comparison, entry, w);
        if (!gap && comparison_gap(comparison, comparison->reference, w)) gap = "no reference";
        if (!gap) continue;
        figure_line(
            figure,
            "set label '%s' at first %g, graph 0.98 right rotate by 90 front font ',11' textcolor rgb '%s'",
            gap, (double)w + shift, markers[marker].colour);
    }
    figure_line(figure, "$series%zu << END", number);
    for (size_t position = 0; position <= workload_count(comparison); position++) {
        add_datum(figure, (double)position + shift, estimate_at(comparison, entry, position));
    }
    figure_line(figure, "END");
}

Figure *figures_by_workload(const Comparison *comparison) {
    size_t groups = workload_count(comparison);
    Figure *figure = figure_new(FULL_WIDTH, 290);
    set_ratio_axis(figure, "y", comparison, true);
    int names_height = add_group_names(figure, comparison);
    figure->height += names_height;
    figure_line(figure, "set bmargin at screen %g", (double)names_height / figure->height);
    figure_line(figure, "unset xtics\nset xrange [-0.5:%zu+0.5]", groups);
    figure_line(figure,
                "set object rectangle from first %zu-0.5, graph 0 to graph 1, graph 1 behind fillcolor rgb "
                "'#f3f3f3' fillstyle solid noborder",
                groups);
    figure_line(figure, "set key outside top center horizontal Left reverse samplen 2 width -4");

    g_autoptr(GString) plot = g_string_new(NULL);
    g_string_printf(plot, "plot 1 with lines dashtype 2 linewidth 1.3 linecolor rgb '#555555' title %s",
                    escape_gnuplot(text_format(
                        "%s (reference)", terminal_shorten(comparison->reference->label, LONGEST_WORKLOAD))));
    for (size_t i = 0, number = 0; i < comparison->entries->len; i++) {
        const Entry *entry = comparison_entry(comparison, i);
        if (entry == comparison->reference) continue;
        // The reference's marker goes unused, so that a module has the same one in every figure.
        add_series(figure, comparison, entry, number, i);
        const char *style = marker_style(i, 0.75);
        g_string_append_printf(plot, ", $series%zu using 1:2:3:4 with yerrorbars linewidth 1.4 %s notitle",
                               number, marker_style(i, 0));
        g_string_append_printf(plot, ", $series%zu using 1:2 with points %s notitle", number, style);
        // gnuplot gives no line in the key to a series with no points, and the reader still needs its colour.
        g_string_append_printf(plot, ", keyentry with points %s title %s", style,
                               marker_quoted(entry->label, LONGEST_WORKLOAD));
        number++;
    }
    figure_line(figure, "%s", plot->str);
    return figure;
}

// Entries with no geomean come last.
static int by_geomean(const void *one, const void *other) {
    double first = fmin((*(const Entry *const *)one)->geomean.value, INFINITY);
    double second = fmin((*(const Entry *const *)other)->geomean.value, INFINITY);
    return (first > second) - (first < second);
}

// Writes the names beside the rows, and returns the width they need.
static int add_row_names(Figure *figure, const Comparison *comparison, const GPtrArray *ranked) {
    int widest = 0;
    for (size_t row = 0; row < ranked->len; row++) {
        const Entry *entry = ranked->pdata[row];
        widest = MAX(widest, marker_pixels(entry->label, LONGEST_LABEL));
        figure_line(figure, "set label %s at graph 0, first %zu right offset -0.7,0",
                    marker_quoted(entry->label, LONGEST_LABEL), row);
        if (entry == comparison->reference) {
            figure_line(figure,
                        "set label 'reference' at first 1, first %zu left offset 1,0 front font ',11'", row);
        }
        if (!estimate_has_value(entry->geomean)) {
            figure_line(
                figure,
                "set label 'no geomean' at graph 0.99, first %zu right front font ',11' textcolor rgb '%s'",
                row, markers[1].colour);
        }
        if (row % 2 == 0) continue;
        figure_line(figure,
                    "set object rectangle from graph 0, first %zu-0.5 to graph 1, first %zu+0.5 behind "
                    "fillcolor rgb '#f6f6f6' fillstyle solid noborder",
                    row, row);
    }
    return widest + 24;
}

static void add_row_data(Figure *figure, const Comparison *comparison, const GPtrArray *ranked) {
    figure_line(figure, "$geomeans << END");
    for (size_t row = 0; row < ranked->len; row++) {
        add_datum(figure, (double)row, ((const Entry *)ranked->pdata[row])->geomean);
    }
    figure_line(figure, "END\n$workloads << END");
    for (size_t row = 0; row < ranked->len; row++) {
        const Entry *entry = ranked->pdata[row];
        for (size_t w = 0; entry != comparison->reference && w < workload_count(comparison); w++) {
            add_datum(figure, (double)row, entry->ratios[w]);
        }
    }
    figure_line(figure, "END");
}

Figure *figures_ranking(const Comparison *comparison) {
    g_autoptr(GPtrArray) ranked = g_ptr_array_new();
    g_ptr_array_extend(ranked, comparison->entries, NULL, NULL);
    g_ptr_array_sort(ranked, by_geomean);

    Figure *figure = figure_new(FULL_WIDTH, 110 + ROW_HEIGHT * (int)ranked->len);
    set_ratio_axis(figure, "x", comparison, false);
    figure_line(figure, "set lmargin at screen %g",
                (double)add_row_names(figure, comparison, ranked) / FULL_WIDTH);
    figure_line(figure, "unset ytics\nset yrange [%u-0.5:-0.5]", ranked->len);
    figure_line(figure, "set arrow from first 1, graph 0 to first 1, graph 1 nohead dashtype 2 linewidth 1.3 "
                        "linecolor rgb '#555555'");
    figure_line(figure, "set key outside top right horizontal Left reverse samplen 2");
    add_row_data(figure, comparison, ranked);
    const char *style = marker_style(0, 0.7);
    figure_line(figure,
                "plot $workloads using 2:1 with points linecolor rgb '#666666' pointtype 6 pointsize 0.5 * "
                "marker_scale "
                "title 'one workload', "
                "$geomeans using 2:1:3:4 with xerrorbars linewidth 1.6 %s notitle, $geomeans using 2:1 with "
                "points %s title 'geomean'",
                marker_style(0, 0), style);
    return figure;
}

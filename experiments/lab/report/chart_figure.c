#include "experiments/lab/report/chart_figure.h"

#include "experiments/lab/report/marker.h"

enum { MOST_COLUMNS = 3, KEY_ROW = 19, LONGEST_NAME = 56, LONGEST_TITLE = 30, LONGEST_TICK = 12 };

// The room around the plotting area of each panel, and for the labels of the axes that all share.
enum { LEFT = 56, RIGHT = 14, TOP = 25, BOTTOM = 27, AXIS_LABEL = 22 };

typedef struct {
    double low;
    double high;
} Range;

static double position_at(const Chart *chart, size_t place) {
    return g_array_index(chart->positions, double, place);
}

// Returns the height that the key takes.
static int add_key(Figure *figure, const Chart *chart, int panels_height) {
    int widest = 1;
    size_t count = chart->series->len;
    for (size_t i = 0; i < count; i++)
        widest = MAX(widest, 30 + marker_pixels(words_at(chart->series, i), LONGEST_NAME));
    size_t most_columns = (size_t)MAX(1, (figure->width - 30) / widest);
    g_assert(count > 0 && most_columns > 0);
    size_t rows = (count + most_columns - 1) / most_columns;
    size_t columns = (count + rows - 1) / MAX(rows, 1);
    figure->height = panels_height + 6 + KEY_ROW * (int)rows;
    double left = MAX(14, (figure->width - (int)columns * widest) / 2 + 24);
    for (size_t i = 0; i < count; i++) {
        size_t row = i / columns;
        figure_line(figure, "set label %s at screen %g, screen %g left point %s offset 0.7,0",
                    marker_quoted(words_at(chart->series, i), LONGEST_NAME),
                    (left + (double)(i % columns) * widest) / figure->width,
                    1 - (13 + (double)row * KEY_ROW) / figure->height, marker_style(i, 0.75));
    }
    return figure->height - panels_height;
}

// Where a place lies along the axis, from 0 to 1.
static double share_at(const Chart *chart, size_t place) {
    double first = position_at(chart, 0);
    double last = position_at(chart, chart->places->len - 1);
    double here = position_at(chart, place);
    if (last == first) return 0.5;
    return chart->style.x_scale == X_LOGARITHMIC ? log(here / first) / log(last / first)
                                                 : (here - first) / (last - first);
}

// A round step that gives three to seven ticks.
static double tick_step(double extent) {
    double decade = pow(10, floor(log10(extent)));
    double steps = extent / decade;
    return decade * (steps > 6 ? 2 : steps >= 3 ? 1 : steps > 1.3 ? 0.5 : 0.2);
}

// The x axis runs from 0 to 1 whatever the scale, and named ticks say what is where.
static void set_x_axis(Figure *figure, const Chart *chart, int width) {
    XScale scale = chart->style.x_scale;
    size_t count = chart->places->len;
    double padding = scale == X_CATEGORIES ? 0.5 / (double)MAX(count - 1, 1) : 0.05;
    figure_line(figure, "set xrange [%g:%g]", -padding, 1 + padding);
    g_autoptr(Words) ticks = words_new();
    double first = position_at(chart, 0);
    double extent = position_at(chart, count - 1) - first;
    if (scale == X_LINEAR && extent > 0) {
        double step = tick_step(extent);
        // Iterations come only in whole numbers.
        if (extent == (double)count - 1 && first == round(first)) step = fmax(step, 1);
        for (long n = lround(ceil(first / step - 1e-9)); (double)n * step <= first + extent * 1.000001; n++) {
            words_add(ticks, text_format("'%g' %g", (double)n * step, ((double)n * step - first) / extent));
        }
    }
    bool is_numbered = ticks->len > 0;
    for (size_t place = 0; !is_numbered && place < count; place++) {
        double decade = log10(position_at(chart, place));
        if (scale == X_LOGARITHMIC && count > 4 && fabs(decade - round(decade)) > 1e-9) continue;
        words_add(ticks, text_format("%s %g", marker_quoted(words_at(chart->places, place), LONGEST_TICK),
                                     share_at(chart, place)));
    }
    int needed = 0;
    for (size_t place = 0; scale == X_CATEGORIES && place < count; place++)
        needed = MAX(needed, marker_pixels(words_at(chart->places, place), LONGEST_TICK));
    figure_line(figure, "set xtics nomirror out scale 0.5,0 offset 0,0.3 %s (%s)",
                needed * (int)count > width ? "right rotate by 35" : "", words_join(ticks, ", "));
}

// A wide interval may leave the panel, so that it does not flatten the curves.
static Range y_range(const Chart *chart, size_t panel) {
    YScale scale = chart->style.y_scale;
    Range values = {INFINITY, 0};
    Range bounds = values;
    for (size_t series = 0; series < chart->series->len; series++) {
        for (size_t place = 0; place < chart->places->len; place++) {
            Estimate estimate = chart_datum(chart, panel, series, place).estimate;
            if (scale == Y_LOGARITHMIC && !(estimate.value > 0)) continue;
            values = (Range){fmin(values.low, estimate.value), fmax(values.high, estimate.value)};
            bounds = (Range){fmin(bounds.low, estimate.low), fmax(bounds.high, estimate.high)};
        }
    }
    if (scale == Y_FRACTION || values.high == 0) return (Range){scale == Y_LOGARITHMIC ? 0.1 : 0, 1};
    if (scale == Y_LOGARITHMIC) return (Range){values.low / 2, values.high * 2};
    double low = scale == Y_FROM_ZERO ? 0 : fmin(1, values.low);
    double extent = fmax(values.high - low, 0.01 * values.high);
    return (Range){low, fmin(fmax(bounds.high, values.high), values.high + extent / 2) + extent * 0.08};
}

static void set_y_axis(Figure *figure, const Chart *chart, Range range) {
    if (chart->style.y_scale != Y_LOGARITHMIC) {
        figure_line(figure, "set yrange [%.9g:%.9g]\nset ytics %g", range.low, range.high,
                    tick_step(range.high - range.low));
        return;
    }
    g_autoptr(Words) ticks = words_new();
    static const double digits[] = {1, 3, 2, 5};
    double decades = log10(range.high / range.low);
    for (int power = (int)floor(log10(range.low)); power <= (int)ceil(log10(range.high)); power++) {
        for (size_t i = 0; i < G_N_ELEMENTS(digits); i++) {
            bool is_wanted =
                digits[i] == 1 || (digits[i] == 3 ? decades >= 1.5 && decades < 2.7 : decades < 1.5);
            if (is_wanted) words_add(ticks, text_format("%g", digits[i] * pow(10, power)));
        }
    }
    figure_line(figure, "set yrange [%.9g:%.9g]\nset logscale y\nset ytics (%s)", range.low, range.high,
                words_join(ticks, ", "));
}

static double clamped(double value, Range range) {
    return isnan(value) ? value : fmin(fmax(value, range.low), range.high);
}

// Something that was merely not measured, such as one percentile, leaves a curve whole.
static bool breaks_curve(Datum datum) {
    return datum.gap && !g_str_equal(datum.gap, NOT_MEASURED);
}

static bool stands_alone(const Chart *chart, size_t panel, size_t series, size_t place) {
    bool is_joined = (place > 0 && !chart_datum(chart, panel, series, place - 1).gap) ||
                     (place + 1 < chart->places->len && !chart_datum(chart, panel, series, place + 1).gap);
    return chart->style.x_scale == X_CATEGORIES || !is_joined;
}

static size_t failures_before(const Chart *chart, size_t panel, size_t series, size_t place) {
    size_t count = 0;
    for (size_t other = 0; other < series; other++)
        count += chart_datum(chart, panel, other, place).has_failed;
    return count;
}

// Writes $curve<series> and $bars<series>, and marks each failure with a cross at the top of the panel.
static void add_series(Figure *figure, const Chart *chart, size_t panel, size_t series, Range range) {
    double count = chart->series->len;
    double shift = ((double)series - (count - 1) / 2) * fmin(0.15, 0.75 / count) /
                   (double)MAX(chart->places->len - 1, 1);
    g_autoptr(GString) curve = g_string_new(NULL);
    g_autoptr(GString) bars = g_string_new(NULL);
    bool is_broken = false;
    for (size_t place = 0; place < chart->places->len; place++) {
        Datum datum = chart_datum(chart, panel, series, place);
        double x = share_at(chart, place) + (chart->style.x_scale == X_CATEGORIES ? shift : 0);
        if (datum.has_failed && (chart->style.x_scale == X_LINEAR || place == 0)) {
            figure_line(figure,
                        "set label '' at first %g, graph %g front point pointtype 2 pointsize 0.7 * "
                        "marker_scale linewidth 1.5 linecolor rgb '%s'",
                        x, 0.98 - 0.04 * (double)failures_before(chart, panel, series, place),
                        markers[series].colour);
        }
        is_broken |= breaks_curve(datum);
        if (datum.gap) continue;
        if (is_broken && curve->len > 0) g_string_append_c(curve, '\n');
        is_broken = false;
        Estimate estimate = datum.estimate;
        g_string_append_printf(curve, "%g %.9g %.9g %.9g\n", x, estimate.value, clamped(estimate.low, range),
                               clamped(estimate.high, range));
        // A bar that is too long leaves the panel, and shows no end. A logarithmic axis has no place for 0.
        if (stands_alone(chart, panel, series, place) && estimate_has_interval(estimate)) {
            g_string_append_printf(bars, "%g %.9g %.9g %.9g\n", x, estimate.value,
                                   fmax(estimate.low, range.low / 2), estimate.high);
        }
    }
    figure_line(figure, "$curve%zu << END\n%sEND\n$bars%zu << END\n%sEND", series, curve->str, series,
                bars->str);
}

static void add_panel(Figure *figure, const Chart *chart, size_t panel) {
    Range range = y_range(chart, panel);
    set_y_axis(figure, chart, range);
    figure_line(figure, "set label %s at graph 0.5, graph 1 center offset 0,0.6",
                marker_quoted(words_at(chart->panels, panel), LONGEST_TITLE));
    bool is_joined = chart->style.x_scale != X_CATEGORIES;
    // Bands go first, so that none hides a line.
    g_autoptr(GString) bands = g_string_new("plot NaN");
    g_autoptr(GString) lines = g_string_new(NULL);
    for (size_t series = 0; series < chart->series->len; series++) {
        add_series(figure, chart, panel, series, range);
        const char *style = marker_style(series, chart->panels->len == 1 ? 0.65 : 0.55);
        if (is_joined) {
            g_string_append_printf(bands,
                                   ", $curve%zu using 1:3:4 with filledcurves fillcolor rgb '%s' fillstyle "
                                   "transparent solid 0.14 noborder",
                                   series, markers[series].colour);
            g_string_append_printf(lines, ", $curve%zu using 1:2 with lines linewidth 1.3 linecolor rgb '%s'",
                                   series, markers[series].colour);
        }
        g_string_append_printf(lines, ", $bars%zu using 1:2:3:4 with yerrorbars %s", series,
                               marker_style(series, 0));
        g_string_append_printf(lines, ", $curve%zu using 1:2 every %u with points %s", series,
                               1 + chart->places->len / 20, style);
    }
    figure_line(figure, "%s%s\nunset label", bands->str, lines->str);
}

Figure *chart_figure(const Chart *chart) {
    size_t count = chart->panels->len;
    int columns = count == 4 ? 2 : (int)CLAMP(count, 1, MOST_COLUMNS);
    int rows = ((int)count + columns - 1) / columns;
    int bottom = chart->style.x_scale == X_CATEGORIES && chart->places->len > 3 ? BOTTOM + 26 : BOTTOM;
    int panel_height = (count <= 2 ? 250 : 175) + bottom;
    // A single panel fits one column of a paper.
    Figure *figure = figure_new(count == 1 ? FULL_WIDTH / 2 : FULL_WIDTH, 0);
    int key_height = add_key(figure, chart, rows * panel_height + AXIS_LABEL);
    int panel_width = (figure->width - AXIS_LABEL) / columns;
    double width = figure->width;
    double height = figure->height;
    figure_line(figure, "set label %s at screen %g, screen %g center",
                marker_quoted(chart->style.x_label, LONGEST_NAME), 0.5 + 28 / width, 12 / height);
    figure_line(figure, "set label %s at screen %g, screen %g center rotate by 90",
                marker_quoted(chart->style.y_label, LONGEST_NAME), 12 / width,
                (height - key_height + AXIS_LABEL) / 2 / height);
    figure_line(figure, "unset key\nset ytics nomirror out scale 0.5,0 offset 0.4,0 format '%%g'");
    figure_frame(figure, "y");
    set_x_axis(figure, chart, panel_width - LEFT - RIGHT);
    figure_line(figure, "set multiplot");
    for (int panel = 0; panel < (int)count; panel++) {
        int left = AXIS_LABEL + panel % columns * panel_width;
        int top = key_height + panel / columns * panel_height;
        figure_line(figure, "set margins at screen %g, at screen %g, at screen %g, at screen %g",
                    (left + LEFT) / width, (left + panel_width - RIGHT) / width,
                    1 - (top + panel_height - bottom) / height, 1 - (top + TOP) / height);
        add_panel(figure, chart, (size_t)panel);
    }
    figure_line(figure, "unset multiplot");
    return figure;
}

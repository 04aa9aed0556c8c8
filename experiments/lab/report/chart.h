// The numbers behind a figure of curves: panels that share an x axis, each with the same series.
#pragma once

#include "experiments/lab/analysis/bootstrap.h"
#include "experiments/lab/model/results.h"
#include "experiments/lab/report/table.h"

typedef enum { X_LINEAR, X_LOGARITHMIC, X_ORDERED, X_CATEGORIES } XScale;
typedef enum { Y_FROM_ZERO, Y_FROM_ONE, Y_LOGARITHMIC, Y_FRACTION } YScale;

typedef struct {
    Estimate estimate;
    const char *gap; // Why there is no value, or NULL if there is one.
    bool has_failed; // Whether that is because a run failed.
} Datum;

typedef struct {
    const char *name; // For its files.
    const char *title;
    const char *caption;
    const char *x_label;
    const char *y_label;
    XScale x_scale;
    YScale y_scale;
    bool is_minor;
} ChartStyle;

typedef struct {
    ChartStyle style;
    Words *panels;
    Words *series;
    Words *places;     // The name of each place on the x axis.
    GArray *positions; // Of double, one for each place.
    GArray *data;      // Of Datum: by panel, then series, then place.
} Chart;

// Add the places, and then for each panel its data and a call of chart_close_panel.
Chart *chart_new(ChartStyle style, const Words *series);
void chart_add_place(Chart *chart, const char *name, double position);
void chart_add(Chart *chart, Datum datum);

// Names the panel that the latest data make up, or drops it if they hold no value.
void chart_close_panel(Chart *chart, const char *name);

// An estimate from a cell, which may be NULL, with the reason if it has no value.
Datum datum_of(const Cell *cell, Estimate estimate);

Datum chart_datum(const Chart *chart, size_t panel, size_t series, size_t place);
bool chart_has_failure(const Chart *chart);

// A copy with `count` of the series from `first` on, less the series and the outer places that have nothing
// to show.
Chart *chart_select(const Chart *chart, size_t first, size_t count);

// A row for each datum, to plot from; and a row for each series of each panel, to read.
Table *chart_as_data(const Chart *chart);
Table *chart_as_table(const Chart *chart);

void chart_free(Chart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Chart, chart_free)

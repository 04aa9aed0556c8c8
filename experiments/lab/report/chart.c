#include "experiments/lab/report/chart.h"

#include "experiments/lab/report/phrases.h"
#include "experiments/lab/report/tables.h"

Chart *chart_new(ChartStyle style, const Words *series) {
    Chart chart = {style,
                   words_new(),
                   words_new(),
                   words_new(),
                   g_array_new(false, false, sizeof(double)),
                   g_array_new(false, false, sizeof(Datum))};
    words_add_all(chart.series, series);
    return g_memdup2(&chart, sizeof chart);
}

void chart_add_place(Chart *chart, const char *name, double position) {
    words_add(chart->places, name);
    g_array_append_val(chart->positions, position);
}

void chart_add(Chart *chart, Datum datum) {
    g_array_append_val(chart->data, datum);
}

void chart_close_panel(Chart *chart, const char *name) {
    guint start = chart->panels->len * chart->series->len * chart->places->len;
    for (size_t i = start; i < chart->data->len; i++) {
        if (g_array_index(chart->data, Datum, i).gap) continue;
        words_add(chart->panels, name);
        return;
    }
    g_array_set_size(chart->data, start);
}

Datum datum_of(const Cell *cell, Estimate estimate) {
    if (estimate_has_value(estimate)) return (Datum){.estimate = estimate};
    const char *gap = cell ? cell_gap(cell) : "excluded";
    return (Datum){estimate, gap ? gap : NOT_MEASURED, cell && cell_failure(cell)};
}

Datum chart_datum(const Chart *chart, size_t panel, size_t series, size_t place) {
    return g_array_index(chart->data, Datum,
                         (panel * chart->series->len + series) * chart->places->len + place);
}

bool chart_has_failure(const Chart *chart) {
    for (size_t i = 0; i < chart->data->len; i++) {
        if (g_array_index(chart->data, Datum, i).has_failed) return true;
    }
    return false;
}

static bool shows_something(const Chart *chart, size_t series, size_t place) {
    for (size_t panel = 0; panel < chart->panels->len; panel++) {
        Datum datum = chart_datum(chart, panel, series, place);
        if (!datum.gap || (datum.has_failed && chart->style.x_scale == X_LINEAR)) return true;
    }
    return false;
}

Chart *chart_select(const Chart *chart, size_t first, size_t count) {
    g_autoptr(Words) names = words_new();
    g_autoptr(GArray) kept = g_array_new(false, false, sizeof(size_t));
    size_t begin = SIZE_MAX;
    size_t end = 0;
    for (size_t series = first; series < MIN(first + count, chart->series->len); series++) {
        bool is_shown = false;
        for (size_t place = 0; place < chart->places->len; place++) {
            if (!shows_something(chart, series, place)) continue;
            is_shown = true;
            begin = MIN(begin, place);
            end = MAX(end, place + 1);
        }
        if (!is_shown) continue;
        words_add(names, words_at(chart->series, series));
        g_array_append_val(kept, series);
    }
    Chart *part = chart_new(chart->style, names);
    for (size_t place = begin; place < end; place++) {
        chart_add_place(part, words_at(chart->places, place), g_array_index(chart->positions, double, place));
    }
    for (size_t panel = 0; panel < chart->panels->len; panel++) {
        for (size_t i = 0; i < kept->len; i++) {
            for (size_t place = begin; place < end; place++)
                chart_add(part, chart_datum(chart, panel, g_array_index(kept, size_t, i), place));
        }
        chart_close_panel(part, words_at(chart->panels, panel));
    }
    return part;
}

Table *chart_as_data(const Chart *chart) {
    Table *table = table_new(chart->style.title, "", 2);
    WORDS_ADD(table->headings, "workload", "configuration", chart->style.x_label, chart->style.y_label, "low",
              "high", "gap");
    for (size_t i = 0; i < chart->data->len; i++) {
        size_t row = i / chart->places->len;
        Datum datum = g_array_index(chart->data, Datum, i);
        table_add_text(table, words_at(chart->panels, row / chart->series->len));
        table_add_text(table, words_at(chart->series, row % chart->series->len));
        table_add_text(table, words_at(chart->places, i % chart->places->len));
        tables_add_data(table, datum.estimate, datum.gap);
    }
    return table;
}

Table *chart_as_table(const Chart *chart) {
    const ChartStyle *style = &chart->style;
    Table *table = table_new(
        style->title,
        text_format("Columns: %s. Values: %s. %s", style->x_label, style->y_label, PHRASE_MARGIN), 2);
    WORDS_ADD(table->headings, "workload", "configuration");
    words_add_all(table->headings, chart->places);
    for (size_t i = 0; i < chart->data->len; i++) {
        size_t row = i / chart->places->len;
        if (i % chart->places->len == 0) {
            table_add_text(table, words_at(chart->panels, row / chart->series->len));
            table_add_text(table, words_at(chart->series, row % chart->series->len));
        }
        Datum datum = g_array_index(chart->data, Datum, i);
        const char *value =
            style->y_scale == Y_FROM_ONE ? phrase_ratio(datum.estimate) : phrase_number(datum.estimate.value);
        table_add(table, datum.gap ? tables_gap(datum.gap, datum.has_failed)
                                   : (TableCell){.text = value, .aside = phrase_margin(datum.estimate)});
    }
    return table;
}

void chart_free(Chart *chart) {
    words_free(chart->panels);
    words_free(chart->series);
    words_free(chart->places);
    g_array_unref(chart->positions);
    g_array_unref(chart->data);
    g_free(chart);
}

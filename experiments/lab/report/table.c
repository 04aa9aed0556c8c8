#include "experiments/lab/report/table.h"

#include "experiments/lab/base/escape.h"
#include "experiments/lab/base/terminal.h"

enum { GUTTER = 2 };

Table *table_new(const char *title, const char *note, size_t text_columns) {
    Table table = {title, note, text_columns, words_new(), g_array_new(false, false, sizeof(TableCell))};
    return g_memdup2(&table, sizeof table);
}

void table_add(Table *table, TableCell cell) {
    if (!cell.aside) cell.aside = "";
    g_array_append_val(table->cells, cell);
}

void table_add_text(Table *table, const char *text) {
    table_add(table, (TableCell){.text = text});
}

void table_free(Table *table) {
    words_free(table->headings);
    g_array_unref(table->cells);
    g_free(table);
}

static size_t row_count(const Table *table) {
    g_assert(table->headings->len > 0);
    return table->cells->len / table->headings->len;
}

static TableCell cell_at(const Table *table, size_t row, size_t column) {
    return g_array_index(table->cells, TableCell, row * table->headings->len + column);
}

TableCell table_cell(const Table *table, size_t line, size_t column) {
    return line > 0 ? cell_at(table, line - 1, column)
                    : (TableCell){.text = words_at(table->headings, column), .aside = ""};
}

// The asides of a column have a strip of their own, so that its numbers line up.
typedef struct {
    size_t text;
    size_t aside;
} Width;

static Width width_of(const Table *table, size_t column) {
    Width width = {terminal_text_width(words_at(table->headings, column)), 0};
    for (size_t row = 0; row < row_count(table); row++) {
        TableCell cell = cell_at(table, row, column);
        width.text = MAX(width.text, terminal_text_width(cell.text));
        if (*cell.aside) width.aside = MAX(width.aside, 1 + terminal_text_width(cell.aside));
    }
    return width;
}

static GArray *widths_of(const Table *table) {
    GArray *widths = g_array_new(false, false, sizeof(Width));
    for (size_t column = 0; column < table->headings->len; column++) {
        Width width = width_of(table, column);
        g_array_append_val(widths, width);
    }
    return widths;
}

static void append_padded(GString *out, TableCell cell, Width width, bool set_left) {
    int padding = (int)(width.text - terminal_text_width(cell.text));
    int aside_padding = (int)(width.aside - (*cell.aside ? 1 + terminal_text_width(cell.aside) : 0));
    g_string_append_printf(out, "%*s%s%*s", set_left ? 0 : padding, "", cell.text, set_left ? padding : 0,
                           "");
    g_string_append_printf(out, "%s%s%*s", *cell.aside ? " " : "", cell.aside, aside_padding + GUTTER, "");
}

// Draws the columns of words, and those of numbers from `first` to before `end`.
static void append_block(const Table *table, const GArray *widths, size_t first, size_t end, GString *out) {
    for (size_t line = 0; line <= row_count(table); line++) {
        for (size_t column = 0; column < end; column++) {
            bool is_text = column < table->text_columns;
            if (!is_text && column < first) continue;
            TableCell cell = table_cell(table, line, column);
            append_padded(out, cell, g_array_index(widths, Width, column), is_text);
        }
        while (out->len > 0 && out->str[out->len - 1] == ' ') g_string_truncate(out, out->len - 1);
        g_string_append_c(out, '\n');
    }
}

static size_t room_for(const GArray *widths, size_t first, size_t end) {
    size_t room = 0;
    for (size_t column = first; column < end; column++) {
        Width width = g_array_index(widths, Width, column);
        room += width.text + width.aside + GUTTER;
    }
    return room;
}

void table_as_text(const Table *table, size_t columns, GString *out) {
    size_t count = table->headings->len;
    g_autoptr(GArray) widths = widths_of(table);
    size_t words_room = room_for(widths, 0, table->text_columns);
    g_string_append_printf(out, "\n%s\n", table->title);
    size_t first = table->text_columns;
    do {
        size_t end = MIN(first + 1, count);
        while (end < count &&
               (columns == 0 || words_room + room_for(widths, first, end + 1) <= columns + GUTTER))
            end++;
        g_string_append_c(out, '\n');
        append_block(table, widths, first, end, out);
        first = end;
    } while (first < count);
    if (*table->note) g_string_append_printf(out, "\n%s\n", table->note);
}

static const char *kind_of(const Table *table, size_t column) {
    return column < table->text_columns ? "words" : "number";
}

// In a column that has asides every cell gets one, if only an empty one, so that the numbers line up.
static void append_html_cell(const Table *table, const GArray *widths, const char *tag, size_t column,
                             TableCell cell, GString *out) {
    static const char *const tones[] = {
        [TONE_PLAIN] = "", [TONE_STRONG] = " strong", [TONE_MUTED] = " muted", [TONE_FAILED] = " failed"};
    escape_html(out, "<%s class=\"%s%s\">%s", tag, kind_of(table, column), tones[cell.tone], cell.text);
    if (g_array_index(widths, Width, column).aside > 0) escape_html(out, " <small>%s</small>", cell.aside);
    escape_html(out, "</%s>", tag);
}

void table_as_html(const Table *table, GString *out) {
    g_autoptr(GArray) widths = widths_of(table);
    g_string_append(out, "<div class=\"scroll\"><table>\n<thead><tr>");
    for (size_t column = 0; column < table->headings->len; column++) {
        append_html_cell(table, widths, "th", column, table_cell(table, 0, column), out);
    }
    g_string_append(out, "</tr></thead>\n<tbody>\n");
    for (size_t row = 0; row < row_count(table); row++) {
        g_string_append(out, "<tr>");
        for (size_t column = 0; column < table->headings->len; column++) {
            append_html_cell(table, widths, "td", column, cell_at(table, row, column), out);
        }
        g_string_append(out, "</tr>\n");
    }
    g_string_append(out, "</tbody></table></div>\n");
    if (*table->note) escape_html(out, "<p class=\"note\">%s</p>\n", table->note);
}

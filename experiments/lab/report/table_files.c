#include "experiments/lab/report/table_files.h"

#include "experiments/lab/base/escape.h"

void table_as_csv(const Table *table, GString *out) {
    size_t columns = table->headings->len;
    for (size_t i = 0; i < columns + table->cells->len; i++) {
        TableCell cell = table_cell(table, i / columns, i % columns);
        escape_csv(out, *cell.aside ? text_format("%s %s", cell.text, cell.aside) : cell.text);
        g_string_append_c(out, (i + 1) % columns ? ',' : '\n');
    }
}

static void add_comment(GString *out, const char *text) {
    if (!*text) return;
    g_string_append(out, "% ");
    escape_latex(out, text);
    g_string_append_c(out, '\n');
}

void table_as_latex(const Table *table, const char *caption, GString *out) {
    size_t columns = table->headings->len;
    g_assert(columns > 0);
    add_comment(out, table->title);
    add_comment(out, caption);
    add_comment(out, table->note);
    g_string_append(out, "\\begin{tabular}{");
    for (size_t column = 0; column < columns; column++)
        g_string_append_c(out, column < table->text_columns ? 'l' : 'r');
    g_string_append(out, "}\n\\hline\n");
    for (size_t i = 0; i < columns + table->cells->len; i++) {
        TableCell cell = table_cell(table, i / columns, i % columns);
        escape_latex(out, cell.text);
        if (*cell.aside) {
            g_string_append(out, "\\,{\\scriptsize ");
            escape_latex(out, cell.aside);
            g_string_append_c(out, '}');
        }
        g_string_append(out, (i + 1) % columns ? " & " : " \\\\\n");
        if (i + 1 == columns) g_string_append(out, "\\hline\n");
    }
    g_string_append(out, "\\hline\n\\end{tabular}\n");
}

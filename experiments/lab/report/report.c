#include "experiments/lab/report/report.h"

#include "experiments/lab/base/files.h"
#include "experiments/lab/base/terminal.h"
#include "experiments/lab/report/exhibits.h"
#include "experiments/lab/report/findings.h"
#include "experiments/lab/report/page.h"
#include "experiments/lab/report/runs_csv.h"
#include "experiments/lab/report/table_files.h"
#include "experiments/lab/report/tables.h"

#include <unistd.h>

enum { MOST_FAILURE_ROWS = 20 };

static void add_table(GString *out, Table *table) {
    table_as_text(table, terminal_columns(stdout), out);
    table_free(table);
}

void report_print_table(Table *table) {
    g_autoptr(GString) out = g_string_new(NULL);
    add_table(out, table);
    fputs(out->str, stdout);
}

static void summarise(const Analysis *analysis, const GArray *findings, GString *out) {
    const Results *results = analysis->results;
    if (results->plan->minimum_heaps->len > 0) add_table(out, tables_minimum_heaps(results->plan));
    for (size_t i = 0; i < analysis->overall->len; i++) {
        const Comparison *overall = analysis->overall->pdata[i];
        add_table(out,
                  tables_means(overall, tables_absolute_time_title(results->plan), overall->quantity, 1));
        if (overall->entries->len > 1) add_table(out, tables_relative_time(overall));
    }
    if (results_have_failures(results)) add_table(out, tables_failures(results, MOST_FAILURE_ROWS));
    g_string_append(out, "\nFindings\n\n");
    for (size_t i = 0; i < findings->len; i++) {
        Finding finding = g_array_index(findings, Finding, i);
        g_string_append_printf(out, "%s %s: %s\n", finding.is_warning ? "!" : "-", finding.lead,
                               finding.text);
    }
}

// A file left from an earlier plan would pass for one of this plan's. The list keeps the user's own files
// safe; before there was one, figures were numbered.
static void remove_exhibits(const char *folder, const char *list) {
    g_autofree char *text = NULL;
    g_auto(GStrv) written = g_file_get_contents(list, &text, NULL, NULL) ? g_strsplit(text, "\n", -1) : NULL;
    g_autoptr(Words) names = files_list(folder);
    for (size_t i = 0; i < names->len; i++) {
        const char *name = words_at(names, i);
        bool is_ours = written ? g_strv_contains((const char *const *)written, name)
                               : g_ascii_isdigit(name[0]) && g_str_has_suffix(name, ".svg");
        if (is_ours) unlink(files_join(folder, name));
    }
}

static bool write_exhibit(const Exhibit *exhibit, const char *folder, GError **error) {
    const char *stem = files_join(folder, exhibit->name);
    g_autoptr(GString) csv = g_string_new(NULL);
    g_autoptr(GString) latex = g_string_new(NULL);
    table_as_csv(exhibit->data ? exhibit->data : exhibit->table, csv);
    table_as_latex(exhibit->table, exhibit->caption, latex);
    if (!files_write(text_format("%s.csv", stem), csv, error) ||
        !files_write(text_format("%s.tex", stem), latex, error))
        return false;
    return !exhibit->figure || (files_write(text_format("%s.svg", stem), exhibit->figure->svg, error) &&
                                files_write(text_format("%s.pdf", stem), exhibit->figure->pdf, error));
}

static bool write_exhibits(const GPtrArray *exhibits, const char *folder, GError **error) {
    g_autoptr(GPtrArray) figures = g_ptr_array_new();
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < exhibits->len; i++) {
        const Exhibit *exhibit = exhibits->pdata[i];
        if (exhibit->figure) g_ptr_array_add(figures, exhibit->figure);
        g_string_append_printf(names, "%1$s.csv\n%1$s.tex\n%1$s.svg\n%1$s.pdf\n", exhibit->name);
    }
    const char *list = files_join(folder, ".written");
    remove_exhibits(folder, list);
    bool written = gnuplot_render(figures, error) && files_make_directory(folder, error) &&
                   files_write(list, names, error);
    for (size_t i = 0; written && i < exhibits->len; i++)
        written = write_exhibit(exhibits->pdata[i], folder, error);
    return written;
}

bool report_publish(const Results *results, const char *directory, GString *summary, GError **error) {
    if (!runs_csv_write(results, directory, error)) return false;
    g_autoptr(Analysis) analysis = analysis_new(results);
    g_autoptr(GArray) findings = findings_warnings(results);
    g_autoptr(GPtrArray) exhibits = exhibits_choose(analysis, findings);
    findings_add_results(findings, analysis);
    if (summary) summarise(analysis, findings, summary);
    if (!write_exhibits(exhibits, files_join(directory, "report-figures"), error)) return false;
    g_autoptr(GString) page = g_string_new(NULL);
    page_write(results, findings, exhibits, page);
    return files_write(files_join(directory, "report.html"), page, error);
}

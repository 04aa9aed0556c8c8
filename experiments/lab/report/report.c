#include "experiments/lab/report/report.h"

#include "experiments/lab/base/error.h"
#include "experiments/lab/base/terminal.h"
#include "experiments/lab/report/exhibits.h"
#include "experiments/lab/report/findings.h"
#include "experiments/lab/report/page.h"
#include "experiments/lab/report/runs_csv.h"
#include "experiments/lab/report/tables.h"

#include <errno.h>
#include <unistd.h>

enum { MOST_FAILURE_ROWS = 20 };

static const char *path_in(const char *directory, const char *name) {
    return text_take(g_build_filename(directory, name, NULL));
}

static void add_table(GString *out, Table *table) {
    table_as_text(table, terminal_columns(stdout), out);
    table_free(table);
}

static void print_summary(const Analysis *analysis) {
    const Results *results = analysis->results;
    g_autoptr(GString) out = g_string_new(NULL);
    if (results->plan->minimum_heaps->len > 0) add_table(out, tables_minimum_heaps(results->plan));
    for (size_t i = 0; i < analysis->overall->len; i++) {
        const Comparison *overall = analysis->overall->pdata[i];
        add_table(out, tables_absolute_time(overall));
        if (overall->entries->len > 1) add_table(out, tables_relative_time(overall));
    }
    if (results_outcome_count(results, OUTCOME_OK) < results_run_count(results)) {
        add_table(out, tables_failures(results, MOST_FAILURE_ROWS));
    }
    g_autoptr(GArray) findings = findings_of(analysis);
    g_string_append(out, "\nFindings\n\n");
    for (size_t i = 0; i < findings->len; i++) {
        Finding finding = g_array_index(findings, Finding, i);
        g_string_append_printf(out, "%s %s: %s\n", finding.is_warning ? "!" : "-", finding.lead,
                               finding.text);
    }
    fputs(out->str, stdout);
    fflush(stdout);
}

// A figure left from an earlier plan would pass for one of this plan's.
static void remove_figures(const char *folder) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (g_ascii_isdigit(name[0]) && g_str_has_suffix(name, ".svg")) unlink(path_in(folder, name));
    }
}

static bool write_figures(const GPtrArray *exhibits, const char *folder, GError **error) {
    remove_figures(folder);
    if (exhibits->len > 0 && g_mkdir_with_parents(folder, 0777) != 0) {
        return lab_fail(error, "cannot create %s: %s", folder, g_strerror(errno));
    }
    for (size_t i = 0; i < exhibits->len; i++) {
        const Exhibit *exhibit = exhibits->pdata[i];
        if (!g_file_set_contents(path_in(folder, exhibit->file_name), exhibit->svg, -1, error)) return false;
    }
    return true;
}

static bool write_csv(const Results *results, const char *path, GError **error) {
    g_autoptr(GString) csv = g_string_new(NULL);
    runs_csv_write(results, csv);
    return g_file_set_contents(path, csv->str, (gssize)csv->len, error);
}

static bool write_page(const Analysis *analysis, const GPtrArray *exhibits, const char *path,
                       GError **error) {
    g_autoptr(GString) page = g_string_new(NULL);
    page_write(analysis, exhibits, page);
    return g_file_set_contents(path, page->str, (gssize)page->len, error);
}

bool report_publish(const Results *results, const char *directory, GError **error) {
    const char *page = path_in(directory, "report.html");
    if (!write_csv(results, path_in(directory, "runs.csv"), error)) return false;
    g_autoptr(Analysis) analysis = analysis_new(results);
    g_autoptr(GPtrArray) exhibits = exhibits_draw(analysis, error);
    bool written = exhibits && write_figures(exhibits, path_in(directory, "report-figures"), error) &&
                   write_page(analysis, exhibits, page, error);
    // The summary comes last, so that the files exist even if it is piped into a reader that quits.
    print_summary(analysis);
    if (written) printf("\nThe report is %s\n", page);
    return written;
}

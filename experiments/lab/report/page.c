#include "experiments/lab/report/page.h"

#include "experiments/lab/base/escape.h"

#include "experiments/lab/report/exhibits.h"
#include "experiments/lab/report/findings.h"
#include "experiments/lab/report/phrases.h"
#include "experiments/lab/report/tables.h"

enum { MOST_FAILURE_ROWS = 500, MOST_TRANSCRIPTS = 50 };

static const char style[] =
    "body { font: 15px/1.5 system-ui, sans-serif; color: #1c1c1c; background: white;\n"
    "  max-width: 1120px; margin: 2rem auto; padding: 0 1.2rem; overflow-wrap: break-word }\n"
    "h1 { margin: 0; font-size: 1.9rem }\n"
    "h2 { margin-top: 2.4rem; border-bottom: 1px solid #ccc; font-size: 1.3rem }\n"
    "h3 { margin: 1.7rem 0 .4rem; font-size: 1rem }\n"
    ".findings { list-style: none; padding: 0 }\n"
    ".findings li { margin: .5rem 0; padding: .45rem .8rem; border-left: 4px solid #0072b2;\n"
    "  background: #f4f8fb }\n"
    ".findings .warning { border-color: #d55e00; background: #fdf1e7 }\n"
    ".note, figcaption { color: #555; font-size: .87rem; margin: .4rem 0 }\n"
    "figure { margin: 0; break-inside: avoid }\n"
    "svg { display: block; width: 100%; height: auto }\n"

    ".scroll { overflow-x: auto }\n"
    "table { border-collapse: collapse; font-size: .82rem; font-variant-numeric: tabular-nums }\n"
    "th, td { padding: .2rem .4rem; vertical-align: baseline }\n"
    "th { border-bottom: 1.5px solid #333 }\n"
    "tbody tr:nth-child(even) { background: #f6f6f6 }\n"
    ".words { text-align: left; white-space: nowrap }\n"
    ".words:last-child { white-space: normal; overflow-wrap: anywhere; min-width: 16rem }\n"
    ".number { text-align: right; white-space: nowrap }\n"
    "small { display: inline-block; min-width: 3.3em; text-align: left; font-weight: 400 }\n"
    "small, .muted { color: #666 }\n"
    ".strong, .failed { font-weight: 600 }\n"
    ".failed { color: #a83c00 }\n"
    "summary { cursor: pointer; margin: .3rem 0; font-size: .9rem }\n"
    "pre { background: #f6f6f6; padding: .7rem; font-size: .8rem; white-space: pre-wrap;\n"
    "  overflow-wrap: anywhere }\n";

static void add_table(GString *out, Table *table) {
    escape_html(out, "<h3>%s</h3>\n", table->title);
    table_as_html(table, out);
    table_free(table);
}

static void add_head(GString *out, const Plan *plan) {
    escape_html(out,
                "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>%s: Cupper "
                "lab report</title>\n",
                plan->name);
    g_string_append_printf(out, "<style>\n%s</style>\n</head>\n<body>\n", style);
    escape_html(out, "<h1>%s</h1>\n<p class=\"note\">%s, %s, %s of each.</p>\n", plan->name,
                text_count(plan->workloads->len, "workload"),
                text_count(plan->configurations->len, "configuration"),
                text_count(plan->invocations, "invocation"));
}

static void add_findings(GString *out, const Plan *plan, const GArray *findings) {
    g_string_append(out, "<h2>Findings</h2>\n<ul class=\"findings\">\n");
    for (size_t i = 0; i < findings->len; i++) {
        Finding finding = g_array_index(findings, Finding, i);
        escape_html(out, "<li class=\"%s\"><b>%s:</b> %s</li>\n", finding.is_warning ? "warning" : "result",
                    finding.lead, finding.text);
    }
    g_string_append(out, "</ul>\n");
    escape_html(
        out,
        "<p class=\"note\">Ratios are geomeans over the workloads, with their 95%% intervals in brackets. "
        "Times are those of %s.</p>\n",
        phrase_span(plan));
}

static void add_exhibit(GString *out, const Exhibit *exhibit) {
    const char *title = exhibit->table->title;
    escape_html(out, exhibit->is_folded ? "<details><summary>%s</summary>\n" : "<h3>%s</h3>\n", title);
    if (exhibit->figure) {
        int width = exhibit->figure->width;
        escape_html(out,
                    "<figure>\n<div class=\"scroll\" role=\"img\" aria-label=\"%s\"><div style=\"max-width: "
                    "%dpx; min-width: %dpx\">\n",
                    title, width * 6 / 5, width * 7 / 10);
        g_string_append(out, exhibit->figure->svg->str);
        escape_html(out,
                    "</div></div>\n<figcaption>%s Files: <code>%s</code>.</figcaption>\n</figure>\n"
                    "<details><summary>Its numbers</summary>\n",
                    exhibit->caption, exhibit->name);
    }
    table_as_html(exhibit->table, out);
    if (exhibit->figure) g_string_append(out, "</details>\n");
    if (exhibit->is_folded) g_string_append(out, "</details>\n");
}

static void add_part(GString *out, const GPtrArray *exhibits, Part part) {
    static const char *const titles[PART_COUNT] = {[PART_TIME] = "Relative times",
                                                   [PART_HEAP] = "Across heap sizes",
                                                   [PART_RUNS] = "Inside the runs",
                                                   [PART_TABLES] = "Measurements"};
    bool has_title = false;
    for (size_t i = 0; i < exhibits->len; i++) {
        const Exhibit *exhibit = exhibits->pdata[i];
        if (exhibit->part != part) continue;
        if (!has_title) escape_html(out, "<h2>%s</h2>\n", titles[part]);
        has_title = true;
        add_exhibit(out, exhibit);
    }
}

static void add_failures(GString *out, const Results *results) {
    const Plan *plan = results->plan;
    if (!results_have_failures(results)) return;
    g_string_append(out, "<h2>Failures</h2>\n");
    add_table(out, tables_failures(results, MOST_FAILURE_ROWS));
    g_string_append(out, "<h3>Commands and error streams</h3>\n");
    for (size_t i = 0, shown = 0; i < plan->points->len && shown < MOST_TRANSCRIPTS; i++) {
        const Point *point = plan_point(plan, i);
        const Cell *cell = results_cell(results, point->configuration, point->workload);
        if (!cell->failed_command) continue;
        const Configuration *configuration = plan_configuration(plan, point->configuration);
        escape_html(out, "<details><summary>%s, %s, heap %s</summary><pre>$ %s\n%s</pre></details>\n",
                    words_at(plan->workloads, point->workload), configuration->label, configuration->heap,
                    cell->failed_command, cell->failed_stderr);
        shown++;
    }
    g_string_append(out, "<p class=\"note\"><code>cupper-lab replay DIR RUN</code> shows these for any run, "
                         "and repeats it.</p>\n");
}

static void add_method(GString *out, const Plan *plan) {
    escape_html(out,
                "<h2>Method</h2>\n<p>Each sample is one process. The runs were interleaved in rounds, "
                "shuffled with seed %u. "
                "A run counts only if it exited with 0, its output was valid and, on Cupper, its stats file "
                "named the modules in its label. "
                "A ratio is one of means. Its interval comes from %d bootstrap resamples of the invocations "
                "inside each workload, "
                "widened for the small size of the sample; a mean has Student's interval. Intervals show the "
                "noise between runs of one "
                "binary on these workloads. They do not show the effect of code layout, and they are not "
                "adjusted for the number of "
                "comparisons. The folder report-figures has each figure as PDF and SVG, and its numbers as "
                "CSV and LaTeX.</p>\n",
                plan->seed, BOOTSTRAP_RESAMPLES);
    add_table(out, tables_provenance(plan));
    escape_html(out, "<h3>The spec</h3>\n<pre>%s</pre>\n", plan->spec_source);
}

void page_write(const Results *results, const GArray *findings, const GPtrArray *exhibits, GString *out) {
    add_head(out, results->plan);
    add_findings(out, results->plan, findings);
    add_part(out, exhibits, PART_HEAP);
    add_part(out, exhibits, PART_TIME);
    add_part(out, exhibits, PART_RUNS);
    add_failures(out, results);
    add_part(out, exhibits, PART_TABLES);
    add_method(out, results->plan);
    g_string_append(out, "</body>\n</html>\n");
}

#include "experiments/lab/report/exhibits.h"

#include "experiments/lab/report/figures.h"
#include "experiments/lab/report/phrases.h"

static void exhibit_free(void *data) {
    Exhibit *exhibit = data;
    g_free(exhibit->svg);
    g_free(exhibit);
}

static bool has_a_ratio(const Comparison *comparison) {
    for (size_t i = 0; i < comparison->entries->len; i++) {
        const Entry *entry = comparison_entry(comparison, i);
        for (size_t w = 0; entry != comparison->reference && w < comparison->results->plan->workloads->len;
             w++) {
            if (estimate_has_value(entry->ratios[w])) return true;
        }
    }
    return false;
}

static const char *caption_for(const Comparison *comparison) {

    const char *held = *comparison->held ? text_format(", with %s", comparison->held) : "";
    const char *intervals = phrase_intervals(comparison, "Bars are 95% intervals.");
    return text_format("Wall-clock time of the whole process relative to %s%s. %s%s",
                       comparison->reference->label, held, intervals, phrase_dropped(comparison));
}

static const char *file_name_for(const Comparison *comparison, size_t number) {
    g_autofree char *name =
        g_strdup_printf("%zu-%.40s%s%s", number, comparison->subject, comparison->heap ? "-" : "",
                        comparison->heap ? comparison->heap : "");
    return text_format("%s.svg", g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".", '-'));
}

static bool add_exhibit(GPtrArray *exhibits, const Comparison *comparison, bool as_ranking, GError **error) {
    if (!has_a_ratio(comparison)) return true;
    size_t number = exhibits->len + 1;
    g_autoptr(Figure) figure = as_ranking ? figures_ranking(comparison) : figures_by_workload(comparison);
    Exhibit exhibit = {
        .file_name = file_name_for(comparison, number),
        .title = text_format("Time by %s", phrase_title(comparison)),
        .caption = caption_for(comparison),
        .svg = gnuplot_svg(figure, text_format("figure%zu", number), error),
    };
    if (exhibit.svg) g_ptr_array_add(exhibits, g_memdup2(&exhibit, sizeof exhibit));
    return exhibit.svg != NULL;
}

GPtrArray *exhibits_draw(const Analysis *analysis, GError **error) {
    g_autoptr(GPtrArray) exhibits = g_ptr_array_new_with_free_func(exhibit_free);
    for (size_t i = 0; i < analysis->slices->len; i++) {
        const Comparison *slice = analysis->slices->pdata[i];
        if (!add_exhibit(exhibits, slice, !figures_can_tell_apart(slice), error)) return NULL;
    }
    for (size_t i = 0; i < analysis->overall->len; i++) {
        const Comparison *overall = analysis->overall->pdata[i];
        if (analysis_spans_slices(analysis, overall) && !add_exhibit(exhibits, overall, true, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&exhibits);
}

#include "experiments/lab/run/progress.h"

#include "experiments/lab/base/terminal.h"
#include "experiments/lab/base/text.h"
#include "experiments/lab/base/units.h"

enum { BAR_WIDTH = 20 };

Progress progress_start(size_t total, size_t resumed) {
    return (Progress){
        .total = total, .done = resumed, .resumed = resumed, .started_us = g_get_monotonic_time()};
}

// Each round holds every point once, so the runs made so far are a fair sample of those to come.
static const char *standing(const Progress *progress) {
    size_t made = progress->done - progress->resumed;
    if (made == 0 || progress->done == progress->total) {
        return text_format("%zu/%zu", progress->done, progress->total);
    }
    double seconds_each = (double)(g_get_monotonic_time() - progress->started_us) / 1e6 / (double)made;
    const char *left = units_format_duration(seconds_each * (double)(progress->total - progress->done));
    return text_format("%zu/%zu, %s left", progress->done, progress->total, left);
}

void progress_clear(void) {
    if (terminal_columns(stderr)) fputs("\r\033[K", stderr);
}

void progress_before_run(const Progress *progress, const char *run) {
    size_t columns = terminal_columns(stderr);
    if (columns == 0) return;
    g_autoptr(GString) line = g_string_new(NULL);
    size_t filled = BAR_WIDTH * progress->done / progress->total;
    for (size_t i = 0; i < BAR_WIDTH; i++) g_string_append(line, i < filled ? "█" : "░");
    g_string_append_printf(line, " %s  %s", standing(progress), run);
    progress_clear();
    fputs(terminal_shorten(line->str, columns - 1), stderr);
}

void progress_after_run(Progress *progress, const char *run, const Measurement *measurement) {
    progress->done++;
    if (measurement->outcome != OUTCOME_OK) {
        // A failure stays on the screen, above the bar.
        progress_clear();
        fprintf(stderr, "[%s] %s: FAILED, %s: %s\n", standing(progress), run,
                outcome_word(measurement->outcome), measurement->detail);
    } else if (terminal_columns(stderr) == 0) {
        fprintf(stderr, "[%s] %s: %.0f ms\n", standing(progress), run, measurement->values[METRIC_WALL_MS]);
    }
}

#include "core/inspect/inspect.h"

#include "core/base/options.h"
#include "core/inspect/logs.h"
#include "core/inspect/memory_report.h"
#include "core/inspect/patterns.h"
#include "core/inspect/profiler.h"
#include "core/inspect/recording.h"
#include "core/inspect/trace_lines.h"
#include "threads/safepoint.h"

// The tools that follow steps take them one at a time, whichever threads they come from.
static pthread_mutex_t step_lock = PTHREAD_MUTEX_INITIALIZER;
static const char *traced;
static _Atomic bool has_traced;
static bool writes_lines;

static bool traces(const Method *method) {
    return patterns_match_method(traced, method);
}

static bool lists(const Method *method) {
    return patterns_match_method(options.print_slots, method);
}

static void take_step(Thread *thread, const Step *step) {
    pthread_mutex_lock(&step_lock);
    has_traced = true;
    if (writes_lines) trace_lines_add(thread, step);
    if (options.record_file != NULL) recording_add_step(thread, step);
    pthread_mutex_unlock(&step_lock);
}

static void take_class_event(const Class *class, ClassEvent event) {
    if (options.log_life != NULL) log_class_event(class, event);
    if (options.profile_file != NULL && event == CLASS_BEGINS_INITIALIZING && class_is_programs(class))
        profiler_note_program();
}

static void take_pause(const Collection *collection, bool is_over) {
    if (options.record_file != NULL && has_traced) recording_add_pause(collection, is_over);
    if (options.profile_file != NULL) profiler_note_pause(is_over);
}

static void finish(void) {
    if (traced != NULL && !has_traced) patterns_warn_unmatched("-XX:Trace", traced);
    // Without polls, daemon threads are still running.
    pthread_mutex_lock(&step_lock);
    if (writes_lines) trace_lines_finish();
    writes_lines = false;
    pthread_mutex_unlock(&step_lock);
    if (options.record_file != NULL) recording_finish();
    if (options.profile_file != NULL) profiler_finish();
    if (options.print_slots != NULL) log_listings();
    if (options.print_memory) memory_report_print();
}

static void refuse_lone(bool is_lone, const char *option, const char *needed) {
    if (is_lone) refuse("%s has no effect without %s", option, needed);
}

static void refuse_without_polls(bool is_asked, const char *option) {
    if (is_asked && scheme_never_polls(polling_scheme))
        refuse("%s has to stop threads, so it cannot go with -XX:Safepoint=%s", option, polling_scheme->name);
}

void inspect_start(void) {
    refuse_without_polls(options.profile_file != NULL, "-XX:Profile");
    refuse_without_polls(options.record_file != NULL, "-XX:Record");
    refuse_without_polls(options.print_memory, "-XX:+PrintMemory");
    refuse_lone(options.record_limit != 0 && options.record_file == NULL, "-XX:RecordLimit",
                "-XX:Record=FILE");
    refuse_lone(options.source_path != NULL && options.record_file == NULL, "-XX:SourcePath",
                "-XX:Record=FILE");
    refuse_lone(options.profile_interval != 0 && options.profile_file == NULL, "-XX:ProfileInterval",
                "-XX:Profile=FILE");
    if (options.trace != NULL || options.trace_file != NULL || options.record_file != NULL) {
        traced = options.trace != NULL ? options.trace : "*";
        writes_lines = options.trace_file != NULL || options.record_file == NULL;
        observer.traces = traces;
        observer.step = take_step;
    }
    if (options.print_slots != NULL) observer.lists = lists;
    if (options.log_sites != NULL) observer.site_rewritten = log_site;
    if (options.log_life != NULL) observer.resolved = log_resolution;
    if (options.log_life != NULL || options.profile_file != NULL) observer.class_event = take_class_event;
    if (options.record_file != NULL || options.profile_file != NULL) observer.pause = take_pause;
    observer.finish = finish;

    if (writes_lines) trace_lines_start();
    if (options.record_file != NULL) recording_start();
    if (options.profile_file != NULL) profiler_start();
}

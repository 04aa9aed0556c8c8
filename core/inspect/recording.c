#include "core/inspect/recording.h"

#include <inttypes.h>

#include "core/base/notation.h"
#include "core/base/options.h"
#include "core/inspect/heap_map.h"
#include "core/inspect/object_graph.h"
#include "core/inspect/program_text.h"
#include "core/inspect/values.h"
#include "core/runtime/java_thread.h"
#include "core/runtime/output.h"
#include "core/runtime/selection.h"
#include "gc/collection.h"

#define DEFAULT_LIMIT (16 * MB)

// NOLINTBEGIN(bugprone-macro-parentheses): it declares a name.
#define EMBED(name, path)                                                                   \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"" path "\"\n.byte 0\n.popsection"); \
    extern const char name[] INTERNAL
// NOLINTEND(bugprone-macro-parentheses)
EMBED(page_markup, "core/inspect/page/page.html");
EMBED(page_style, "core/inspect/page/page.css");
EMBED(page_steps_script, "core/inspect/page/steps.js");
EMBED(page_heap_script, "core/inspect/page/heap.js");
EMBED(page_script, "core/inspect/page/page.js");

// A list of JSON values, each with a comma after it. The steps and the heap have half of the limit each.
typedef struct Track {
    Text items;
    size_t count;
    bool is_cut;
} Track;

static FILE *file;
static size_t limit;
static Track steps;
static Track pictures;

void recording_start(void) {
    limit = options.record_limit != 0 ? options.record_limit : DEFAULT_LIMIT;
    file = output_open(options.record_file, "recording");
}

static void cut(Track *track, const char *what) {
    track->is_cut = true;
    warn("the recording has reached its limit of %zu bytes after %zu %s, and takes no more; -XX:RecordLimit= "
         "raises it",
         limit, track->count, what);
}

static void add_values(Text *out, const char *key, const TracedFrame *frame,
                       Value (*get)(const TracedFrame *, uint32_t), uint32_t count) {
    text_add(out, ",\"%s\":[", key);
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0) text_add(out, ",");
        object_graph_add_value(out, get(frame, i));
    }
    text_add(out, "]");
}

void recording_add_step(const Thread *thread, const Step *step) {
    if (steps.is_cut) return;
    const TracedFrame *frame = &step->frame;
    SCOPED_TEXT(out);
    SCOPED_TEXT(name);
    thread_print_name(&name, thread);
    text_add(&out, "{\"kind\":%u,\"thread\":%d,\"method\":%u,\"depth\":%u,\"bci\":%u", step->kind,
             thread->os_id, program_text_number(frame->cursor.method), frame->depth, frame->bci);
    if (step->kind == STEP_CALL) {
        TracedFrame caller = *frame;
        if (traced_frame_next(&caller)) text_add(&out, ",\"from\":%u", caller.bci);
        text_add(&out, ",\"name\":");
        notation_json(&out, text_string(&name));
    }
    if (step->kind == STEP_CATCH) text_add(&out, ",\"handler\":%u", step->handler_bci);
    if (step->outcome.type != VALUE_NONE) {
        text_add(&out, ",\"outcome\":");
        object_graph_add_value(&out, step->outcome);
    }
    add_values(&out, "locals", frame, traced_local, frame->local_count);
    add_values(&out, "stack", frame, traced_operand, frame->operand_count);
    object_graph_add_changes(&out, frame);
    text_add(&out, "},\n");
    if (steps.items.count + out.count > limit / 2) return cut(&steps, "steps");
    text_add_bytes(&steps.items, out.items, out.count);
    steps.count++;
}

static void add_picture(const char *title) {
    if (pictures.is_cut) return;
    SCOPED_TEXT(out);
    text_add(&out, "{\"step\":%zu,\"title\":", steps.count);
    notation_json(&out, title);
    text_add(&out, ",\"blocks\":");
    if (!heap_map_add(&out, limit / 2 - MIN(pictures.items.count + out.count + 3, limit / 2)))
        return cut(&pictures, "pictures of the heap");
    text_add(&pictures.items, "%s},\n", out.items);
    pictures.count++;
}

void recording_add_pause(const Collection *collection, bool is_over) {
    SCOPED_TEXT(title);
    text_add(&title, "%s GC(%" PRIu64 "): %s", is_over ? "After" : "Before", collection_number(),
             collection->cause);
    if (is_over) text_add(&title, ", %s", pause_kind_names[collection->kind]);
    add_picture(title.items);
}

static void write_data(void) {
    const char *command = options_property("sun.java.command");
    SCOPED_TEXT(head);
    text_add(&head, "command: ");
    notation_json(&head, command != NULL ? command : "");
    text_add(&head, ",\nmodules: ");
    notation_json(&head, selection_summary());
    text_add(&head, ",\nlimit: %zu, stepsAreCut: %d, picturesAreCut: %d,\nspaces: [", limit, steps.is_cut,
             pictures.is_cut);
    for (int kind = 0; kind < BLOCK_KIND_COUNT; kind++) text_add(&head, "\"%s\",", block_kind_title(kind));
    text_add(&head, "],\n");
    program_text_add_all(&head);
    fprintf(file, "const run = {%s", head.items);
    fprintf(file, "steps: [\n%s],\npictures: [\n%s]};\n", text_string(&steps.items),
            text_string(&pictures.items));
}

void recording_finish(void) {
    add_picture("At exit");
    fprintf(file, "%s<style>\n%s</style>\n<script>\n'use strict';\n", page_markup, page_style);
    write_data();
    fprintf(file, "%s%s%s</script>\n", page_steps_script, page_heap_script, page_script);
    output_close(file, options.record_file, "recording");
}

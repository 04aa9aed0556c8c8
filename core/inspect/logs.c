#include "core/inspect/logs.h"

#include "core/base/notation.h"
#include "core/base/options.h"
#include "core/classfile/print.h"
#include "core/inspect/patterns.h"
#include "core/model/loader.h"
#include "core/runtime/output.h"
#include "dispatch/dispatch.h"
#include "dispatch/trace/notes.h"

static void begin_stage(Text *out, const char *stage, const Class *class) {
    text_add(out, "[class] %-11s", stage);
    class_print_name(out, class);
    text_add(out, ": ");
}

// This VM prepares a class (JVMS 5.4.2) as it loads it, which no program can tell from doing so after
// verifying.
static void add_loading(Text *out, const Class *class) {
    const ClassFile *file = class->file;
    begin_stage(out, "load", class);
    text_add(out, "version %u, constants %u, fields %u, methods %u\n", file->major_version,
             file->pool.count - 1U, file->field_count, file->method_count);
    uint32_t statics = 0;
    for (uint32_t i = 0; i < class->field_count; i++) statics += class->fields[i].address != NULL;
    begin_stage(out, "prepare", class);
    text_add(out, "static fields zeroed %u", statics);
    if (!class_is_interface(class))
        text_add(out, ", instance bytes %u, vtable entries %u", class->instance_bytes, class->vtable_length);
    text_add(out, "\n");
}

void log_class_event(const Class *class, ClassEvent event) {
    static const char *const outcomes[] = {
        [CLASS_WAS_VERIFIED] = "passed",  [CLASS_WAS_TRUSTED] = "skipped",
        [CLASS_WAS_REJECTED] = "failed",  [CLASS_BEGINS_INITIALIZING] = "begins",
        [CLASS_WAS_INITIALIZED] = "done", [CLASS_FAILED_TO_INITIALIZE] = "failed"};
    if (!patterns_match_class(options.log_life, class)) return;
    SCOPED_TEXT(lines);
    if (event == CLASS_WAS_LOADED) {
        add_loading(&lines, class);
    } else {
        begin_stage(&lines, event < CLASS_BEGINS_INITIALIZING ? "verify" : "initialise", class);
        text_add(&lines, "%s\n", outcomes[event]);
    }
    output_print(&lines);
}

void log_resolution(const Class *from, const void *place, bool succeeded) {
    const ConstantPool *pool = &from->file->pool;
    uintptr_t index = ((uintptr_t)place - (uintptr_t)pool->cache) / sizeof *pool->cache;
    if (index >= pool->count || !patterns_match_class(options.log_life, from)) return;
    SCOPED_TEXT(line);
    begin_stage(&line, "resolve", from);
    text_add(&line, "#%u ", (uint32_t)index);
    print_constant(&line, from->file, (uint32_t)index);
    text_add(&line, succeeded ? "\n" : " failed\n");
    output_print(&line);
}

void log_site(const Code *code, uint32_t word) {
    const Method *method = code->method;
    if (!patterns_match_method(options.log_sites, method)) return;
    uint32_t bci = code_site(code, &code->instructions[word])->bci;
    CodeInfo bytecode = classfile_code(method->info);
    SCOPED_TEXT(line);
    text_add(&line, "[site] ");
    method_print_name(&line, method);
    text_add(&line, " @%u: ", bci);
    print_instruction_briefly(&line, method->holder->file, &bytecode, bci);
    notation_tab(&line, 62);
    text_add(&line, "=> ");
    notes_print_instruction(&line, code, word);
    text_add(&line, "\n");
    output_print(&line);
}

// The oldest first. Below the `inline` level, the JIT's versions are mere copies.
static void add_listings(Text *out, const Code *code) {
    if (code->older != NULL) add_listings(out, code->older);
    if (code->older != NULL && code->states == NULL) return;
    text_add(out, "\n");
    method_print_name(out, code->method);
    const char *level = code->notes != NULL && code->notes->is_traced ? "plain, with the probes of -XX:Trace"
                        : code->states != NULL                        ? "inline, optimised"
                        : translation == TRANSLATE_INLINE             ? "inline, before it is hot"
                                                                      : translation_names[translation];
    text_add(out, "%s at level %s: %u slots, %u words\n", code->method->descriptor->text, level,
             code->slot_count, code->length);
    notes_print_listing(out, code);
}

void log_listings(void) {
    SCOPED_TEXT(text);
    for (const Loader *loader = all_loaders; loader != NULL; loader = loader->next) {
        for (const Class *class = loader->classes; class != NULL; class = class->next) {
            for (uint32_t i = 0; i < class->method_count; i++) {
                const Method *method = &class->methods[i];
                const Code *baseline = code_baseline(method);
                if (baseline != NULL && baseline->notes != NULL &&
                    patterns_match_method(options.print_slots, method))
                    add_listings(&text, method->code);
            }
        }
    }
    if (text.count == 0) patterns_warn_unmatched("-XX:PrintSlots", options.print_slots);
    output_print(&text);
}

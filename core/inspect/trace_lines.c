#include "core/inspect/trace_lines.h"

#include "core/base/notation.h"
#include "core/base/options.h"
#include "core/classfile/print.h"
#include "core/inspect/patterns.h"
#include "core/inspect/values.h"
#include "core/runtime/java_thread.h"
#include "core/runtime/output.h"

enum { DEEPEST_INDENT = 16, STACK_COLUMN = 36, LOCALS_COLUMN = 62 };

static FILE *file;
static int32_t last_thread;

typedef Value Getter(const TracedFrame *frame, uint32_t index);

static void add_list(Text *out, const TracedFrame *frame, Getter *get, uint32_t count) {
    text_add(out, "[");
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0) text_add(out, ", ");
        (file != NULL ? value_print_json : value_print)(out, get(frame, i));
    }
    text_add(out, "]");
}

static void add_types(Text *out, const TracedFrame *frame, Getter *get, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) text_add_bytes(out, (char[]){get(frame, i).type}, 1);
}

static void add_member(Text *out, const char *key, Text *value) {
    text_add(out, "%s\"%s\": ", out->count == 0 ? "{" : ", ", key);
    notation_json(out, text_string(value));
    value->count = 0;
}

static void add_json(Text *out, const Thread *thread, const Step *step) {
    const TracedFrame *frame = &step->frame;
    const Method *method = frame->cursor.method;
    CodeInfo code = classfile_code(method->info);
    SCOPED_TEXT(part);
    method_print_name(&part, method);
    add_member(out, "method", &part);
    text_add(out, ", \"bci\": %u", frame->bci);
    print_mnemonic(&part, &code, frame->bci);
    add_member(out, "op", &part);
    text_add(out, ", \"stack\": ");
    add_list(out, frame, traced_operand, frame->operand_count);
    text_add(out, ", \"locals\": ");
    add_list(out, frame, traced_local, frame->local_count);
    if (step->is_first) text_add(out, ", \"called\": true");
    if (step->kind != STEP_BYTECODE) {
        text_add(out, step->kind == STEP_RETURN ? ", \"returns\": " : ", \"throws\": ");
        step->outcome.type == VALUE_NONE ? text_add(out, "\"void\"") : value_print_json(out, step->outcome);
    }
    if (step->kind == STEP_CATCH) text_add(out, ", \"handler\": %u", step->handler_bci);
    add_types(&part, frame, traced_operand, frame->operand_count);
    add_member(out, "stack_types", &part);
    add_types(&part, frame, traced_local, frame->local_count);
    add_member(out, "local_types", &part);
    print_instruction_briefly(&part, method->holder->file, &code, frame->bci);
    add_member(out, "instruction", &part);
    text_add(&part, "%s", method->descriptor->text);
    add_member(out, "descriptor", &part);
    int32_t line = classfile_line_number(method->holder->file, method->info, frame->bci);
    if (line >= 0) text_add(out, ", \"line\": %d", line);
    thread_print_name(&part, thread);
    add_member(out, "thread", &part);
    text_add(out, ", \"depth\": %u}\n", frame->depth);
}

static void add_call(Text *out, const TracedFrame *frame) {
    text_add(out, "call ");
    method_print_name(out, frame->cursor.method);
    text_add(out, "(");
    for (uint32_t local = 0, shown = 0; shown < frame->cursor.method->argument_count; local++) {
        Value value = traced_local(frame, local);
        if (value.type == VALUE_SECOND_HALF) continue;
        if (shown++ > 0) text_add(out, ", ");
        value_print(out, value);
    }
    text_add(out, ")\n");
}

static void add_bytecode(Text *out, const TracedFrame *frame, size_t indent) {
    const Method *method = frame->cursor.method;
    CodeInfo code = classfile_code(method->info);
    text_add(out, "%4u: ", frame->bci);
    print_instruction_briefly(out, method->holder->file, &code, frame->bci);
    notation_tab(out, indent + STACK_COLUMN);
    text_add(out, "stack ");
    add_list(out, frame, traced_operand, frame->operand_count);
    notation_tab(out, indent + LOCALS_COLUMN);
    text_add(out, "locals ");
    add_list(out, frame, traced_local, frame->local_count);
    text_add(out, "\n");
}

static void add_outcome(Text *out, const Step *step) {
    text_add(out, step->kind == STEP_RETURN ? "return " : step->kind == STEP_THROW ? "throw " : "catch ");
    if (step->outcome.type != VALUE_NONE) {
        value_print(out, step->outcome);
        text_add(out, " ");
    }
    step->kind == STEP_CATCH ? text_add(out, "at %u in ", step->handler_bci) : text_add(out, "from ");
    method_print_name(out, step->frame.cursor.method);
    text_add(out, "\n");
}

static void add_readable(Text *out, const Thread *thread, const Step *step) {
    if (thread->os_id != last_thread && last_thread != 0) {
        text_add(out, "thread \"");
        thread_print_name(out, thread);
        text_add(out, "\":\n");
    }
    last_thread = thread->os_id;
    int indent = 2 * (int)MIN(step->frame.depth, DEEPEST_INDENT);
    text_add(out, "%*s", indent, "");
    if (step->kind == STEP_CALL) return add_call(out, &step->frame);
    add_bytecode(out, &step->frame, (size_t)indent);
    if (step->kind == STEP_BYTECODE) return;
    text_add(out, "%*s", indent, "");
    add_outcome(out, step);
}

void trace_lines_start(void) {
    if (options.trace_file != NULL) file = output_open(options.trace_file, "trace file");
}

void trace_lines_add(const Thread *thread, const Step *step) {
    SCOPED_TEXT(lines);
    if (file == NULL) {
        add_readable(&lines, thread, step);
        output_print(&lines);
    } else if (step->kind != STEP_CALL) {
        add_json(&lines, thread, step);
        fputs(text_string(&lines), file);
    }
}

void trace_lines_finish(void) {
    if (file != NULL) output_close(file, options.trace_file, "trace file");
}

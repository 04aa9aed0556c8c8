#include "core/runtime/backtrace.h"

#include "core/base/options.h"
#include "core/classfile/attribute.h"
#include "core/runtime/modules.h"
#include "core/runtime/strings.h"

enum { NATIVE_LINE = -2 };

bool method_is_hidden(const Method *method) {
    return (method->marks & MARK_HIDDEN) != 0 && !options.show_hidden_frames;
}

void trace_collect(Trace *trace, FrameCursor frames, size_t limit) {
    bool below_hidden = false;
    while (trace->count < limit && frames_next(&frames)) {
        bool hidden = method_is_hidden(frames.method);
        if (!hidden) vector_push(trace, (TraceFrame){frames.method, frame_bci(&frames), below_hidden});
        below_hidden = hidden;
    }
}

// An address has 48 bits, of which a Method's lowest three are 0; a bytecode index has 16.
static uint64_t pack(TraceFrame frame) {
    return (uintptr_t)frame.method << 14 | frame.bci << 1 | frame.below_hidden;
}

TraceFrame backtrace_frame(Ref backtrace, size_t index) {
    uint64_t packed = ARRAY_DATA(uint64_t, element_get(backtrace, 0))[index];
    return (TraceFrame){(Method *)(packed >> 17 << 3), packed >> 1 & UINT16_MAX, packed & 1};
}

// The trace starts where the throwable was made, so its own methods that led here are left out.
static FrameCursor skip_construction(const Thread *thread, const Class *throwable) {
    const Symbol *names[] = {SYMBOL("fillInStackTrace"), SYMBOL("<init>")};
    FrameCursor rest = frames_of(thread);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        FrameCursor frame = rest;
        while (frames_next(&frame) && frame.method->name == names[i] &&
               class_is_subtype(throwable, frame.method->holder)) {
            rest = frame;
        }
    }
    return rest;
}

static bool needs_keeping(const Trace *trace, size_t index) {
    const Class *holder = trace->items[index].method->holder;
    return holder->unloadable &&
           (index == 0 || holder->owner != trace->items[index - 1].method->holder->owner);
}

void trace_keep_classes(Thread *thread, const Trace *trace) {
    for (size_t i = 0; i < trace->count; i++) {
        if (needs_keeping(trace, i)) handle_new(thread, *trace->items[i].method->holder->mirror);
    }
}

static Ref backtrace_of(Thread *thread, const Trace *trace) {
    HANDLE_SCOPE(thread);
    size_t kept = 1;
    for (size_t i = 0; i < trace->count; i++) kept += needs_keeping(trace, i);
    Handle frames =
        handle_new(thread, heap_new_array(thread, class_primitive_array(TYPE_LONG), (int32_t)trace->count));
    Ref backtrace = frames == NULL ? 0 : array_new_of(thread, known.object, kept);
    if (backtrace == 0) return 0;
    element_set(backtrace, 0, *frames);
    uint64_t *packed = ARRAY_DATA(uint64_t, *frames);
    for (size_t i = 0; i < trace->count; i++) packed[i] = pack(trace->items[i]);
    for (size_t i = 0; kept > 1; i++) {
        if (needs_keeping(trace, i)) element_set(backtrace, --kept, *trace->items[i].method->holder->mirror);
    }
    return backtrace;
}

void backtrace_fill(Thread *thread, Handle throwable) {
    Trace trace = {0};
    vector_reserve(&trace, 24);
    trace_collect(&trace, skip_construction(thread, class_of(*throwable)),
                  options.max_trace_depth != 0 ? options.max_trace_depth : SIZE_MAX);
    Ref backtrace = backtrace_of(thread, &trace);
    thread->exception = 0;
    SET_REF(*throwable, "backtrace", backtrace);
    FIELD(int32_t, *throwable, "depth") = backtrace != 0 ? (int32_t)trace.count : 0;
    vector_free(&trace);
}

const Symbol *class_source_file(const Class *class) {
    Bytes attribute = attribute_find(class->file, class->file->attributes, ATTRIBUTE_SourceFile);
    return attribute.start == NULL ? NULL : pool_utf8(&class->file->pool, read_u16(attribute.start));
}

static int32_t line_number(const Method *method, uint32_t bci) {
    if ((method->access & ACC_NATIVE) != 0) return NATIVE_LINE;
    return method->info->code == NULL ? -1 : classfile_line_number(method->holder->file, method->info, bci);
}

void trace_element_fill(Thread *thread, Handle element, TraceFrame frame) {
    const Class *class = frame.method->holder;
    const Module *module = class->package->module;
    SET_REF(*element, "declaringClassObject", *class->mirror);
    SET_REF(*element, "declaringClass", string_of_class_name(thread, class));
    SET_REF(*element, "methodName", string_of_symbol(thread, frame.method->name));
    SET_REF(*element, "fileName", string_of_symbol(thread, class_source_file(class)));
    if (module->name != NULL && *module->object != 0)
        SET_REF(*element, "moduleName", GET_REF(*module->object, "name"));
    SET_REF(*element, "moduleVersion", string_of_symbol(thread, module->version));
    if (class->loader != boot_loader)
        SET_REF(*element, "classLoaderName", GET_REF(*class->loader->object, "name"));
    FIELD(int32_t, *element, "lineNumber") = line_number(frame.method, frame.bci);
}

Ref trace_elements(Thread *thread, const Trace *trace) {
    HANDLE_SCOPE(thread);
    Class *class = library_class(thread, "java/lang/StackTraceElement");
    Handle elements = handle_new(thread, array_new_of(thread, class, trace->count));
    for (size_t i = 0; i < trace->count && thread->exception == 0; i++) {
        Handle element = handle_new(thread, object_new(thread, class));
        if (element != NULL) trace_element_fill(thread, element, trace->items[i]);
        array_put(thread, elements, i, deref(element));
    }
    return thread->exception != 0 ? 0 : deref(elements);
}

void trace_print_frame(Text *text, const Method *method, uint32_t bci) {
    const Symbol *file = class_source_file(method->holder);
    int32_t line = line_number(method, bci);
    text_add(text, "\tat ");
    class_print_name(text, method->holder);
    text_add(text, ".%s(%s", method->name->text,
             line == NATIVE_LINE ? "Native Method"
             : file != NULL      ? file->text
                                 : "Unknown Source");
    if (line >= 0) text_add(text, ":%d", line);
    text_add(text, ")\n");
}

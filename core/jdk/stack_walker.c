// java.lang.StackWalker. The VM fills a buffer with the first frames and calls back into Java, which asks
// for more as it needs them. The frames being walked lie below all that, and so stay as they are.

#include "core/jdk/entry.h"
#include "core/jdk/member_names.h"
#include "core/jdk/natives.h"
#include "core/runtime/backtrace.h"
#include "core/runtime/method_handles.h"
#include "core/runtime/strings.h"

enum { MODE_CLASSES_ONLY = 0x2, MODE_CALLER_CLASS = 0x4, MODE_SHOW_HIDDEN = 0x20, MODE_LIVE_FRAMES = 0x100 };

// The library holds its address as the "anchor" of the walk.
typedef struct Walk {
    FrameCursor frames;
    int32_t mode;
} Walk;

static void fill_frame(Thread *thread, Handle info, const Walk *walk) {
    Method *method = walk->frames.method;
    if (jdk_release >= 25) {
        FIELD(int32_t, *info, "flags") |=
            member_flags(method) | (method_is_hidden(method) ? MEMBER_HIDDEN : 0);
        bool classes_only = (walk->mode & MODE_CLASSES_ONLY) != 0;
        SET_REF(*info, "classOrMemberName",
                classes_only ? *method->holder->mirror : resolved_method_name(thread, method));
        if (classes_only) return;
    } else {
        member_name_set_method(thread, handle_new(thread, GET_REF(*info, "memberName")), method);
    }
    FIELD(int32_t, *info, "bci") = (int32_t)frame_bci(&walk->frames);
}

static void reject_sensitive_caller(Thread *thread, const Method *method) {
    SCOPED_TEXT(name);
    class_print_name(&name, method->holder);
    throw_new(thread, "java/lang/UnsupportedOperationException",
              "StackWalker::getCallerClass called from @CallerSensitive %s.%s method", name.items,
              method->name->text);
}

// Fills a batch of the buffer from `start` on, and returns the index after the last frame.
static int32_t fill_batch(Thread *thread, Walk *walk, Handle buffer, int32_t start, int32_t size) {
    // JDK 25 counts the unused elements before `start` as part of the batch.
    int32_t limit = MIN(jdk_release >= 25 ? size : start + size, array_length(*buffer));
    int32_t end = start;
    while (end < limit && thread->exception == 0 && frames_next(&walk->frames)) {
        HANDLE_SCOPE(thread);
        const Method *method = walk->frames.method;
        if (method_is_hidden(method) &&
            (walk->mode & (MODE_SHOW_HIDDEN | MODE_CALLER_CLASS)) != MODE_SHOW_HIDDEN)
            continue;
        if ((walk->mode & MODE_CALLER_CLASS) != 0 && end == start &&
            (method->marks & MARK_CALLER_SENSITIVE) != 0) {
            reject_sensitive_caller(thread, method);
        } else if (class_of(*buffer)->component == known.class) {
            element_set(*buffer, (size_t)end++, *method->holder->mirror);
        } else {
            fill_frame(thread, handle_new(thread, element_get(*buffer, (size_t)end++)), walk);
        }
    }
    return end;
}

static bool is_part_of_walker(const Class *class) {
    return library_extends(class, "java/lang/StackWalker") ||
           library_extends(class, "java/lang/StackStreamFactory$AbstractStackWalker");
}

// The arguments are the walker, the mode and a count of frames to skip; then, from JDK 21, two about
// continuations; and last the batch's size, its start and the buffer.
BUILTIN(begin_walk) {
    Walk walk = {frames_of(thread), args[1].as_int};
    if ((walk.mode & MODE_LIVE_FRAMES) != 0) {
        throw_new(thread, "java/lang/UnsupportedOperationException",
                  "Cupper does not support LiveStackFrame");
        return NO_RESULT;
    }
    for (FrameCursor next = walk.frames; frames_next(&next) && is_part_of_walker(next.method->holder);)
        walk.frames = next;
    for (int32_t skipped = 0; skipped < args[2].as_int && frames_next(&walk.frames);) skipped++;
    Slot *batch = args + (jdk_release >= 21 ? 5 : 3);
    int32_t size = batch[0].as_int;
    int32_t start = batch[1].as_int;
    int32_t end = fill_batch(thread, &walk, &batch[2].as_ref, start, size);
    return call_virtual(thread, &args[0].as_ref, "doStackWalk", "(JIIII)Ljava/lang/Object;", (int64_t)&walk,
                        args[2].as_int, jdk_release >= 25 ? end - start : size, start, end);
}

// The arguments are the walker, the mode and the anchor; then, in JDK 25, the size of the last batch; and
// last the batch as above.
BUILTIN(continue_walk) {
    Slot *batch = args + (jdk_release >= 25 ? 4 : 3);
    int32_t end = fill_batch(thread, args[2].as_pointer, &batch[2].as_ref, batch[1].as_int, batch[0].as_int);
    return slot_of_int(jdk_release >= 25 ? end - batch[1].as_int : end);
}

const NativeClass stack_walker_natives[] = {
    NATIVES_OF("java/lang/StackStreamFactory$AbstractStackWalker", {"callStackWalk", .builtin = begin_walk},
               {"fetchStackFrames", .builtin = continue_walk, .descriptor = "(JJII[Ljava/lang/Object;)I"},
               {"fetchStackFrames", .builtin = continue_walk, .descriptor = "(IJIII[Ljava/lang/Object;)I"}),
    {0},
};

static Method *method_of_frame(Ref info) {
    if (jdk_release < 25) return member_name_method(GET_REF(info, "memberName"));
    return *(Method **)object_field(GET_REF(info, "classOrMemberName"), layout.resolved_target);
}

EXPORTED(void JVM_InitStackTraceElement(JNIEnv *env, jobject element, jobject info)) {
    ENTER_VM(env);
    TraceFrame frame = {.method = method_of_frame(ref_of(info)),
                        .bci = (uint32_t)FIELD(int32_t, ref_of(info), "bci")};
    trace_element_fill(thread, handle_of(element), frame);
}

EXPORTED(void JVM_ExpandStackFrameInfo(JNIEnv *env, jobject info)) {
    ENTER_VM(env);
    const Method *method = method_of_frame(ref_of(info));
    SET_REF(ref_of(info), "name", string_of_symbol(thread, method->name));
    if (GET_REF(ref_of(info), "type") == 0)
        SET_REF(ref_of(info), "type", string_of_symbol(thread, method->descriptor));
}

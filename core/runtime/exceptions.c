#include "core/runtime/exceptions.h"

#include <stdio.h>

#include "core/base/options.h"
#include "core/runtime/backtrace.h"
#include "core/runtime/load.h"
#include "core/runtime/lookup.h"
#include "core/runtime/modules.h"
#include "core/runtime/shutdown.h"
#include "core/runtime/strings.h"
#include "gc/roots.h"

static Class *stack_overflow_class;
// Thrown, with no stack trace, when even the last reserve of the heap is gone.
static Handle last_out_of_memory;

void exceptions_start(Thread *thread) {
    HANDLE_SCOPE(thread);
    stack_overflow_class = library_class(thread, "java/lang/StackOverflowError");
    const Class *class = library_class(thread, "java/lang/OutOfMemoryError");
    Handle error = class == NULL ? NULL : handle_new(thread, heap_new_object(thread, class));
    if (error == NULL) return;
    SET_REF(*error, "detailMessage", string_from_utf8(thread, "Java heap space"));
    last_out_of_memory = global_handle_new(HANDLE_STRONG, *error);
}

bool exception_is(const Thread *thread, const char *class_name) {
    return thread->exception != 0 && library_extends(class_of(thread->exception), class_name);
}

Handle exception_take(Thread *thread) {
    Handle exception = handle_new(thread, thread->exception);
    thread->exception = 0;
    return exception;
}

static void throw_with_string(Thread *thread, Class *class, Handle message, Handle cause) {
    const Symbol *descriptor = message != NULL ? SYMBOL("(Ljava/lang/String;)V") : SYMBOL("()V");
    Method *constructor =
        thread->exception != 0 ? NULL : link_method(thread, NULL, class, SYMBOL("<init>"), descriptor);
    if (constructor == NULL) return;
    Handle exception = handle_new(thread, object_new(thread, class));
    call_method(thread, constructor, exception, message);
    if (thread->exception != 0) return;
    if (cause != NULL) SET_REF(deref(exception), "cause", *cause);
    thread->exception = deref(exception);
}

void throw_of_class(Thread *thread, Class *class, const char *message) {
    HANDLE_SCOPE(thread);
    thread->exception = 0;
    throw_with_string(thread, class, handle_new(thread, string_from_utf8(thread, message)), NULL);
}

void throw_caused(Thread *thread, const char *class_name, const char *message) {
    if (last_out_of_memory == NULL)
        refuse("the VM failed to start: %s: %s", class_name, message != NULL ? message : "");
    HANDLE_SCOPE(thread);
    Handle cause = exception_take(thread);
    Class *class = library_load(thread, class_name);
    throw_with_string(thread, class, handle_new(thread, string_from_utf8(thread, message)), cause);
}

void throw_new(Thread *thread, const char *class_name, const char *format, ...) {
    SCOPED_TEXT(message);
    va_list arguments;
    va_start(arguments, format);
    if (format != NULL) text_add_list(&message, format, arguments);
    va_end(arguments);
    thread->exception = 0;
    throw_caused(thread, class_name, format != NULL ? text_string(&message) : NULL);
}

void throw_about_class(Thread *thread, const char *class_name, const Class *subject) {
    SCOPED_TEXT(name);
    class_print_name(&name, subject);
    throw_new(thread, class_name, "%s", name.items);
}

void throw_again(Thread *thread, Handle earlier) {
    HANDLE_SCOPE(thread);
    Ref cause = GET_REF(*earlier, "cause");
    // Not every subclass of LinkageError has a constructor that takes a message.
    Class *class = class_of(*earlier);
    if (class->loader != boot_loader) {
        thread->exception = *earlier;
        return;
    }
    throw_with_string(thread, class, handle_new(thread, GET_REF(*earlier, "detailMessage")),
                      handle_new(thread, cause == *earlier ? 0 : cause));
}

void throw_rejection(Thread *thread, Rejection *rejection) {
    throw_new(thread, rejection->error_class, "%s", text_string(&rejection->message));
    text_free(&rejection->message);
}

// For errors that come when there is no room to run a constructor. Throwable allows for its fields being
// null.
static void throw_unconstructed(Thread *thread, const Class *class, const char *message) {
    HANDLE_SCOPE(thread);
    thread->exception = 0;
    Handle error = handle_new(thread, heap_new_object(thread, class));
    if (error == NULL) return;
    SET_REF(*error, "detailMessage", string_from_utf8(thread, message));
    SET_REF(*error, "stackTrace", *(Ref *)library_field(known.throwable, "UNASSIGNED_STACK")->address);
    backtrace_fill(thread, error);
    thread->exception = *error;
}

void throw_stack_overflow(Thread *thread) {
    if (stack_overflow_class == NULL) refuse("the VM failed to start: -Xss is too small");
    throw_unconstructed(thread, stack_overflow_class, NULL);
}

void throw_out_of_memory(Thread *thread, const char *message) {
    if (last_out_of_memory == NULL) refuse("the VM failed to start: -Xmx is too small");
    if (options.exit_on_out_of_memory) {
        printf("Terminating due to java.lang.OutOfMemoryError: %s\n", message);
        vm_halt(thread, 3);
    }
    if (thread->may_use_last_reserve) {
        thread->exception = *last_out_of_memory;
        return;
    }
    thread->may_use_last_reserve = true;
    throw_unconstructed(thread, class_of(*last_out_of_memory), message);
    thread->may_use_last_reserve = false;
}

void throw_unsupported(Thread *thread, const char *feature) {
    throw_new(thread, "java/lang/UnsupportedOperationException", "Cupper does not support %s", feature);
}

void throw_null_pointer(Thread *thread) {
    throw_new(thread, "java/lang/NullPointerException", NULL);
}

void throw_memory_fault(Thread *thread) {
    throw_new(thread, "java/lang/InternalError", "a fault occurred in an unsafe memory access operation");
}

void throw_array_store(Thread *thread, const Class *class) {
    throw_about_class(thread, "java/lang/ArrayStoreException", class);
}

void throw_bad_index(Thread *thread, int32_t index, int32_t length) {
    throw_new(thread, "java/lang/ArrayIndexOutOfBoundsException", "Index %d out of bounds for length %d",
              index, length);
}

void throw_class_cast(Thread *thread, const Class *class, const Class *target) {
    SCOPED_TEXT(message);
    class_print_name(&message, class);
    text_add(&message, " cannot be cast to class ");
    class_print_name(&message, target);
    text_add(&message, " (");
    describe_class_home(&message, class, target, false);
    throw_new(thread, "java/lang/ClassCastException", "class %s)", message.items);
}

void throw_abstract_method(Thread *thread, const Class *receiver, const Method *method) {
    SCOPED_TEXT(message);
    class_print_name(&message, receiver);
    text_add(&message, " does not define or inherit an implementation of the resolved method ");
    describe_method(&message, NULL, method->name, method->descriptor);
    text_add(&message, " of %s ", class_is_interface(method->holder) ? "interface" : "abstract class");
    class_print_name(&message, method->holder);
    throw_new(thread, "java/lang/AbstractMethodError", "Receiver class %s.", message.items);
}

void describe_loader(Text *text, const Loader *loader) {
    if (loader == boot_loader) return text_add(text, "'bootstrap'");
    Ref name = GET_REF(*loader->object, "nameAndId");
    if (name == 0) return class_print_name(text, class_of(*loader->object));
    string_print(text, name);
}

static void describe_module(Text *text, const Class *class) {
    const Symbol *name = class->package->module->name;
    text_add(text, "in %smodule %s%sof loader ", name == NULL ? "unnamed " : "",
             name == NULL ? "" : name->text, name == NULL ? "" : " ");
    describe_loader(text, class->loader);
}

void describe_class_home(Text *text, const Class *first, const Class *second, bool with_parent) {
    bool together = second != NULL && first->package->module == second->package->module;
    class_print_name(text, first);
    if (together) {
        text_add(text, " and ");
        class_print_name(text, second);
    }
    text_add(text, together ? " are " : " is ");
    describe_module(text, first);
    if (with_parent && first->loader->unloadable) {
        text_add(text, ", parent loader ");
        describe_loader(text, loader_of_object(GET_REF(*first->loader->object, "parent")));
    }
    if (together || second == NULL) return;
    text_add(text, "; ");
    describe_class_home(text, second, NULL, with_parent);
}

void describe_method(Text *text, const Class *holder, const Symbol *name, const Symbol *descriptor) {
    text_add(text, holder != NULL ? "'" : "'abstract ");
    descriptor_print_type(text, descriptor_return_type(descriptor));
    text_add(text, " ");
    if (holder != NULL) class_print_name(text, holder);
    text_add(text, "%s%s(", holder != NULL ? "." : "", name->text);
    descriptor_print_parameters(text, descriptor);
    text_add(text, ")'");
}

void describe_exception(Text *text, Ref exception) {
    class_print_name(text, class_of(exception));
    Ref message = GET_REF(exception, "detailMessage");
    if (message == 0) return;
    text_add(text, ": ");
    string_print(text, message);
}

// Initialising classes (JVMS 5.5).

#include "core/base/os.h"
#include "core/model/observer.h"
#include "core/runtime/exceptions.h"
#include "core/runtime/java_thread.h"
#include "core/runtime/load.h"
#include "core/runtime/strings.h"
#include "dispatch/dispatch.h"
#include "threads/safepoint.h"

// How many threads wait for any class, so that finishing one usually makes no system call.
static _Atomic uint32_t waiting_threads;

static bool set_constant_fields(Thread *thread, Class *class) {
    const ConstantPool *pool = &class->file->pool;
    for (const Field *field = class->fields; field < class->fields + class->field_count; field++) {
        uint32_t index = field->address != NULL ? field->info->constant_value : 0;
        if (index == 0) continue;
        if (field->type != TYPE_REFERENCE) {
            slot_store(field->type, field->address, (Slot){.bits = pool_number(pool, index)});
            continue;
        }
        Ref string = string_of_symbol(thread, pool_name(pool, index));
        if (string == 0) return false;
        heap_store(0, field->address, string);
    }
    return true;
}

// Those that declare default methods, each after its own superinterfaces. Without `entered`, a ladder of
// diamonds would take exponential time.
static bool initialize_interfaces_above(Thread *thread, const Class *class, Table *entered) {
    for (uint32_t i = 0; i < class->interface_count; i++) {
        Class *interface = class->interfaces[i];
        if (interface->interface_count > 0 && table_get(entered, interface) == NULL) {
            table_put(entered, interface, interface);
            if (!initialize_interfaces_above(thread, interface, entered)) return false;
        }
        if (interface->has_default_methods && !class_initialize(thread, interface)) return false;
    }
    return true;
}

static bool initialize_superinterfaces(Thread *thread, const Class *class) {
    __attribute__((cleanup(table_free))) Table entered = {0};
    return initialize_interfaces_above(thread, class, &entered);
}

static bool run_initializers(Thread *thread, Class *class) {
    if (!set_constant_fields(thread, class)) return false;
    if (!class_is_interface(class)) {
        if (class->super != NULL && !class_initialize(thread, class->super)) return false;
        if (!initialize_superinterfaces(thread, class)) return false;
    }
    Method *initializer = class_declared_method(class, SYMBOL("<clinit>"), SYMBOL("()V"));
    if (initializer != NULL) dispatch_call_initializer(thread, initializer);
    return thread->exception == 0;
}

// Later users of the class get this as the cause of their error. It has the exception's text and stack
// trace, and not the exception itself, which might keep anything alive.
static Ref summarise_failure(Thread *thread, Handle exception) {
    SCOPED_TEXT(message);
    text_add(&message, "Exception ");
    describe_exception(&message, deref(exception));
    text_add(&message, " [in thread \"");
    thread_print_name(&message, thread);
    text_add(&message, "\"]");
    Handle text = handle_new(thread, string_from_utf8(thread, message.items));
    Handle summary = handle_new(
        thread, construct(thread, "java/lang/ExceptionInInitializerError", "(Ljava/lang/String;)V", text));
    Handle trace = handle_new(
        thread, call_virtual(thread, exception, "getStackTrace", "()[Ljava/lang/StackTraceElement;").as_ref);
    call_virtual(thread, summary, "setStackTrace", "([Ljava/lang/StackTraceElement;)V", trace);
    thread->exception = 0;
    return deref(summary);
}

static void note_failure(Thread *thread, Class *class) {
    HANDLE_SCOPE(thread);
    Handle exception = exception_take(thread);
    Ref summary = summarise_failure(thread, exception);
    class->init_error = loader_add_root(class->owner);
    *class->init_error = summary;
    if (!library_extends(class_of(deref(exception)), "java/lang/Error")) {
        exception = handle_new(thread, construct(thread, "java/lang/ExceptionInInitializerError",
                                                 "(Ljava/lang/Throwable;)V", exception));
    }
    if (exception != NULL) thread->exception = *exception;
}

static bool initialize_as_claimed(Thread *thread, Class *class) {
    class->initializer = thread;
    OBSERVE(class_event, class, CLASS_BEGINS_INITIALIZING);
    bool succeeded = run_initializers(thread, class);
    OBSERVE(class_event, class, succeeded ? CLASS_WAS_INITIALIZED : CLASS_FAILED_TO_INITIALIZE);
    if (!succeeded) note_failure(thread, class);
    class->initializer = NULL;
    class->state = succeeded ? CLASS_INITIALIZED : CLASS_ERRONEOUS;
    if (waiting_threads > 0) futex_wake_all(&class->state);
    return succeeded;
}

static void await_other_thread(Thread *thread, Class *class) {
    waiting_threads++;
    thread_leave_java(thread, THREAD_BLOCKED);
    futex_wait(&class->state, CLASS_INITIALIZING, NO_DEADLINE);
    thread_enter_java(thread);
    waiting_threads--;
}

bool class_initialize(Thread *thread, Class *class) {
    if (likely(class_is_initialized(class))) return true;
    if (!class_link(thread, class)) return false;
    for (;;) {
        uint32_t state = CLASS_LINKED;
        if (atomic_compare_exchange_strong(&class->state, &state, CLASS_INITIALIZING)) {
            return initialize_as_claimed(thread, class);
        }
        if (state == CLASS_INITIALIZED || class->initializer == thread) return true;
        if (state == CLASS_ERRONEOUS) break;
        await_other_thread(thread, class);
    }
    SCOPED_TEXT(message);
    text_add(&message, "Could not initialize class ");
    class_print_name(&message, class);
    thread->exception = *class->init_error;
    throw_caused(thread, "java/lang/NoClassDefFoundError", message.items);
    return false;
}

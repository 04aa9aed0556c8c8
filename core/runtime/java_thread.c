#include "core/runtime/java_thread.h"

#include <stdio.h>
#include <sys/prctl.h>

#include "core/base/os.h"
#include "core/runtime/exceptions.h"
#include "core/runtime/strings.h"
#include "threads/monitor.h"
#include "threads/safepoint.h"
#include "threads/thread_list.h"

enum { NORMAL_PRIORITY = 5 };

const void *jni_function_table;
ThreadCounts thread_counts;
Handle system_thread_group;

typedef struct Launch {
    Thread *thread;
    void (*body)(Thread *thread);
} Launch;

Ref thread_holder(Ref object) {
    return jdk_release >= 21 ? GET_REF(object, "holder") : object;
}

void thread_set_status(Thread *thread, ThreadStatus status) {
    store_relaxed(&thread->status, status);
    Ref holder = thread->carrier == 0 ? 0 : thread_holder(thread->carrier);
    if (holder != 0) store_release(&FIELD(_Atomic int32_t, holder, "threadStatus"), (int32_t)status);
}

bool thread_is_interrupted(const Thread *thread) {
    return thread->carrier != 0 && FIELD(_Atomic bool, thread->carrier, "interrupted");
}

int64_t thread_identify(const Thread *thread, Text *name) {
    Ref string = thread->carrier == 0 ? 0 : GET_REF(thread->carrier, "name");
    if (string == 0) return 0;
    string_print(name, string);
    return FIELD(int64_t, thread->carrier, "tid");
}

void thread_print_name(Text *out, const Thread *thread) {
    if (thread->object != 0 && GET_REF(thread->object, "name") != 0)
        string_print(out, GET_REF(thread->object, "name"));
}

void thread_throw_interrupted(Thread *thread, const char *message) {
    FIELD(_Atomic bool, thread->carrier, "interrupted") = false;
    throw_caused(thread, "java/lang/InterruptedException", message);
}

Thread *thread_of_object(Ref object) {
    return FIELD(Thread * _Atomic, object, "eetop");
}

bool thread_is_alive(const Thread *thread) {
    return thread->carrier != 0 && thread_of_object(thread->carrier) == thread &&
           thread_holder(thread->carrier) != 0;
}

bool thread_is_listed(const Thread *thread) {
    return thread_is_alive(thread) && !thread->is_virtual;
}

static void count_in(Thread *thread, bool daemon) {
    thread->jni_functions = jni_function_table;
    thread->daemon = daemon;
    thread_counts.not_daemons += !daemon;
    if (thread->is_virtual) return;
    thread_counts.started++;
    uint32_t live = ++thread_counts.live;
    for (uint32_t peak = thread_counts.peak; peak < live;)
        atomic_compare_exchange_weak(&thread_counts.peak, &peak, live);
}

static void count_out(bool daemon) {
    if (!daemon && --thread_counts.not_daemons <= 1) futex_wake_all(&thread_counts.not_daemons);
}

// `eetop` is what Thread.isAlive() tests. The thread is in the list already, where others may be looking at
// it.
static void link_object(Thread *self, Thread *thread, Handle object) {
    world_lock(self);
    thread->object = thread->carrier = *object;
    FIELD(Thread * _Atomic, *object, "eetop") = thread;
    thread_set_status(thread, STATUS_RUNNABLE);
    world_unlock();
}

Thread *thread_attach(bool daemon) {
    Thread *thread = thread_create(NULL, 0);
    if (thread == NULL) return NULL;
    count_in(thread, daemon);
    thread_bind(thread);
    thread_enter_java(thread);
    return thread;
}

// The constructor takes its defaults from the current thread, so the object must be that before it runs.
void thread_create_object(Thread *thread, Handle group, const char *name) {
    HANDLE_SCOPE(thread);
    Class *class = library_class(thread, "java/lang/Thread");
    Handle object = class == NULL ? NULL : handle_new(thread, object_new(thread, class));
    if (object == NULL) return;
    if (jdk_release < 21) FIELD(int32_t, *object, "priority") = NORMAL_PRIORITY;
    link_object(thread, thread, object);
    Handle string = handle_new(thread, string_from_utf8(thread, name));
    const char *descriptor = name != NULL ? "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V"
                                          : "(Ljava/lang/ThreadGroup;Ljava/lang/Runnable;)V";
    call_method(thread, library_method(class, "<init>", descriptor), object, group, string);
    if (thread->exception != 0) return;
    FIELD(bool, thread_holder(*object), "daemon") = thread->daemon;
    thread_set_status(thread, STATUS_RUNNABLE);
    // The library adds the main thread to its group itself.
    if (jdk_release < 21 && thread_counts.started > 1)
        call_virtual(thread, group, "add", "(Ljava/lang/Thread;)V", object);
}

static void end_in_java(Thread *thread) {
    HANDLE_SCOPE(thread);
    Handle exception = exception_take(thread);
    if (exception != NULL) {
        call_virtual(thread, &thread->carrier, "dispatchUncaughtException", "(Ljava/lang/Throwable;)V",
                     exception);
    }
    if (thread->exception != 0) {
        SCOPED_TEXT(message);
        class_print_name(&message, class_of(thread->exception));
        text_add(&message, " thrown from the UncaughtExceptionHandler in thread \"");
        string_print(&message, GET_REF(thread->carrier, "name"));
        fprintf(stderr, "\nException: %s\"\n", message.items);
        thread->exception = 0;
    }
    call_virtual(thread, &thread->carrier, "exit", "()V");
    thread->exception = 0;
    monitor_exit_all(thread);

    // Thread.join waits on the object.
    monitor_enter(thread, thread->carrier, NULL);
    thread_counts.live -= !thread->is_virtual;
    thread_set_status(thread, STATUS_TERMINATED);
    FIELD(Thread * _Atomic, thread->carrier, "eetop") = NULL;
    monitor_notify(thread->carrier, true);
    monitor_exit(thread, thread->carrier);
}

void thread_detach(Thread *thread) {
    bool daemon = thread->daemon;
    if (thread_is_alive(thread)) {
        end_in_java(thread);
    } else {
        thread_counts.live--;
    }
    heap_retire_thread(thread);
    thread_destroy(thread, thread);
    count_out(daemon);
}

static void run_java_body(Thread *thread) {
    call_virtual(thread, &thread->carrier, "run", "()V");
}

void thread_set_os_name(Ref name) {
    SCOPED_TEXT(text);
    string_print(&text, name);
    prctl(PR_SET_NAME, text_string(&text));
}

static void *run_thread(void *argument) {
    Launch launch = *(Launch *)argument;
    free(argument);
    thread_bind(launch.thread);
    thread_enter_java(launch.thread);
    thread_set_os_name(GET_REF(launch.thread->carrier, "name"));
    launch.body(launch.thread);
    thread_detach(launch.thread);
    return NULL;
}

// That takes tens of microseconds, for which no safepoint should wait.
static bool start_os_thread(Thread *self, Thread *thread, void (*body)(Thread *thread)) {
    Launch *launch = memory_allocate(sizeof(Launch));
    *launch = (Launch){thread, body};
    pthread_t started;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_attr_setstacksize(&attributes, thread_c_stack_bytes(thread->stack_bytes));
    thread_leave_java(self, THREAD_BLOCKED);
    int error = pthread_create(&started, &attributes, run_thread, launch);
    thread_enter_java(self);
    pthread_attr_destroy(&attributes);
    if (error != 0) free(launch);
    return error == 0;
}

static bool is_service(Ref object) {
    return GET_REF(thread_holder(object), "group") == *system_thread_group ||
           library_extends(class_of(object), "jdk/internal/misc/InnocuousThread");
}

static void start_with(Thread *self, Handle object, void (*body)(Thread *thread)) {
    int64_t stack_bytes = FIELD(int64_t, thread_holder(*object), "stackSize");
    Thread *thread = thread_create(self, (size_t)MAX(stack_bytes, 0));
    if (thread != NULL) {
        thread->is_virtual = library_extends(class_of(*object), "java/lang/BaseVirtualThread");
        thread->is_service = is_service(*object);
        count_in(thread, FIELD(bool, thread_holder(*object), "daemon"));
        link_object(self, thread, object);
        if (start_os_thread(self, thread, body)) return;
        thread_set_status(thread, STATUS_NEW);
        FIELD(Thread * _Atomic, *object, "eetop") = NULL;
        thread_counts.live -= !thread->is_virtual;
        count_out(thread->daemon);
        thread_destroy(self, thread);
    }
    throw_out_of_memory(
        self, "unable to create native thread: possibly out of memory or process/resource limits reached");
}

void thread_start(Thread *self, Handle object) {
    start_with(self, object, run_java_body);
}

void thread_start_service(Thread *self, const char *name, void (*body)(Thread *thread)) {
    HANDLE_SCOPE(self);
    Handle string = handle_new(self, string_from_utf8(self, name));
    Handle object =
        handle_new(self, construct(self, "java/lang/Thread", "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V",
                                   system_thread_group, string));
    call_virtual(self, object, "setDaemon", "(Z)V", true);
    if (jdk_release < 21) call_virtual(self, system_thread_group, "add", "(Ljava/lang/Thread;)V", object);
    if (self->exception == 0) start_with(self, object, body);
}

void threads_await_others(Thread *self) {
    uint32_t own = !self->daemon;
    thread_leave_java(self, THREAD_BLOCKED);
    for (uint32_t count; (count = thread_counts.not_daemons) > own;)
        futex_wait(&thread_counts.not_daemons, count, NO_DEADLINE);
    thread_enter_java(self);
}

#include "core/jdk/boot.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

#include "core/base/options.h"
#include "core/base/os.h"
#include "core/inspect/inspect.h"
#include "core/jdk/crash.h"
#include "core/jdk/natives.h"
#include "core/jdk/signals.h"
#include "core/runtime/boot_path.h"
#include "core/runtime/exceptions.h"
#include "core/runtime/java_thread.h"
#include "core/runtime/load.h"
#include "core/runtime/selection.h"
#include "core/runtime/shutdown.h"
#include "core/runtime/stats.h"
#include "core/runtime/strings.h"
#include "gc/roots.h"
#include "threads/empty_safepoints.h"

const char *host_jdk;
const char *java_home;
_Atomic int64_t boot_end_millis;

static bool take_hook(const JavaVMOption *option) {
    if (strcmp(option->optionString, "vfprintf") == 0) {
        host_hooks.print = option->extraInfo;
    } else if (strcmp(option->optionString, "exit") == 0) {
        host_hooks.exit = option->extraInfo;
    } else if (strcmp(option->optionString, "abort") == 0) {
        host_hooks.abort = option->extraInfo;
    } else {
        return false;
    }
    return true;
}

static bool take_options(const JavaVMInitArgs *arguments) {
    options_parse_environment("JAVA_TOOL_OPTIONS");
    for (const JavaVMOption *option = arguments->options; option < arguments->options + arguments->nOptions;
         option++) {
        const char *text = option->optionString;
        bool may_ignore = arguments->ignoreUnrecognized && (text[0] == '_' || strncmp(text, "-X", 2) == 0);
        if (!take_hook(option) && !options_parse(text) && !may_ignore) options_note_unknown(text);
    }
    options_parse_environment("_JAVA_OPTIONS");
    return options_finish();
}

// Cuts the last parts off a path, in place.
static char *ancestor(char *path, int levels) {
    for (char *slash; levels-- > 0 && (slash = strrchr(path, '/')) != NULL;) *slash = '\0';
    return path;
}

// The VM is at HOME/lib/server/libjvm.so, and HOME/lib/libjava.so leads to the host.
static void find_homes(void) {
    Dl_info own;
    CHECK(dladdr(&java_home, &own) != 0);
    Text home = {0};
    text_add(&home, "%s", own.dli_fname);
    java_home = ancestor(home.items, 3);
    SCOPED_TEXT(link);
    text_add(&link, "%s/lib/libjava.so", java_home);
    char *library = realpath(text_string(&link), NULL);
    if (library == NULL) {
        refuse("%s is not in a Java home; load it from lib/server under `cupper --java-home`", own.dli_fname);
    }
    host_jdk = ancestor(library, 2);
}

// A JDK's own classes have the newest version that it knows.
static void find_release(void) {
    enum { MAJOR_VERSION_AT = 6, VERSION_OF_RELEASE_0 = 44 };
    Arena arena = {0};
    Bytes object = boot_path_read(SYMBOL("java.base"), SYMBOL("java/lang/Object"), &arena).bytes;
    if (object.length < MAJOR_VERSION_AT + 2)
        refuse("the module image of %s has no java.lang.Object", host_jdk);
    jdk_release = read_u16(object.start + MAJOR_VERSION_AT) - VERSION_OF_RELEASE_0;
    arena_release(&arena);
    if (jdk_release != 17 && jdk_release != 21 && jdk_release != 25) {
        refuse("%s is JDK %u; Cupper runs on JDK 17, 21 and 25", host_jdk, jdk_release);
    }
}

static void set_static(Thread *thread, const char *class_name, const char *name, int32_t value) {
    const Class *class = library_class(thread, class_name);
    if (class == NULL) return;
    const Field *field = library_field(class, name);
    slot_store(field->type, field->address, slot_of_int(value));
}

static void create_main_thread(Thread *thread) {
    HANDLE_SCOPE(thread);
    const char *group = "java/lang/ThreadGroup";
    system_thread_group = global_handle_new(HANDLE_STRONG, construct(thread, group, "()V"));
    Handle name = handle_new(thread, string_from_utf8(thread, "main"));
    Ref main_group =
        jdk_release >= 21
            ? construct(thread, group, "(Ljava/lang/ThreadGroup;Ljava/lang/String;IZ)V", system_thread_group,
                        name, FIELD(int32_t, *system_thread_group, "maxPriority"), false)
            : construct(thread, group, "(Ljava/lang/Void;Ljava/lang/ThreadGroup;Ljava/lang/String;)V", NULL,
                        system_thread_group, name);
    thread_create_object(thread, handle_new(thread, main_group), "main");
}

// The order is HotSpot's, which the class library has come to depend on.
static void initialize_core_classes(Thread *thread) {
    set_static(thread, "java/lang/String", "COMPACT_STRINGS", true);
    library_class(thread, "java/lang/System");
    library_class(thread, "java/lang/Class");
    create_main_thread(thread);
    library_class(thread, "java/lang/Module");
    const char *constants = "jdk/internal/misc/UnsafeConstants";
    set_static(thread, constants, "ADDRESS_SIZE0", sizeof(void *));
    set_static(thread, constants, "PAGE_SIZE", (int32_t)memory_page_size());
    set_static(thread, constants, "UNALIGNED_ACCESS", true);
    exceptions_start(thread);
    library_class(thread, "java/lang/reflect/Method");
    library_class(thread, "java/lang/ref/Finalizer");
}

static void check_phase(Thread *thread) {
    if (thread->exception == 0) return;
    Handle exception = exception_take(thread);
    SCOPED_TEXT(message);
    describe_exception(&message, deref(exception));
    for (Ref cause = deref(exception); GET_REF(cause, "cause") != 0 && GET_REF(cause, "cause") != cause;) {
        cause = GET_REF(cause, "cause");
        text_add(&message, "\nCaused by: ");
        describe_exception(&message, cause);
    }
    refuse("Error occurred during initialization of VM\n%s", message.items);
}

static void initialize_library(Thread *thread) {
    initialize_core_classes(thread);
    call_static(thread, "java/lang/System", "initPhase1", "()V");
    check_phase(thread);
    signals_start(thread);
    library_class(thread, "java/lang/invoke/MethodHandle");
    library_class(thread, "java/lang/invoke/MemberName");
    library_class(thread, "java/lang/invoke/MethodHandleNatives");
    // It prints its own message if it fails.
    if (call_static(thread, "java/lang/System", "initPhase2", "(ZZ)I", false, false).as_int != 0) exit(1);
    call_static(thread, "java/lang/System", "initPhase3", "()V");
    check_phase(thread);
}

// Programs count on being able to open as many files as on HotSpot, which does the same.
static void raise_file_limit(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

Thread *vm_boot(const JavaVMInitArgs *arguments) {
    if (!take_options(arguments)) return NULL;
    raise_file_limit();
    selection_start();
    find_homes();
    boot_path_start(host_jdk);
    find_release();
    stats_start(host_jdk);
    inspect_start();
    faults_start();
    natives_start();
    Thread *thread = thread_attach(false);
    if (thread == NULL) refuse("there is no memory for the main thread's stack; is -Xss too large?");
    classes_bootstrap(thread);
    initialize_library(thread);
    empty_safepoints_start();
    boot_end_millis = clock_nanos(CLOCK_REALTIME) / NANOS_PER_MILLI;
    return thread;
}

void vm_destroy(Thread *thread) {
    threads_await_others(thread);
    thread->exception = 0;
    call_static(thread, "java/lang/Shutdown", "shutdown", "()V");
    thread->exception = 0;
    vm_finish(thread);
}

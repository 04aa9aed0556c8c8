// The options that HotSpotDiagnosticMXBean reports. Libraries ask for HotSpot's flags to estimate the size of
// objects or to recognise the collector, so those that have a true answer here are given it. Any other is
// reported not to exist, and none can be changed.

#include <string.h>

#include "core/base/options.h"
#include "core/jdk/management/table.h"
#include "core/runtime/strings.h"
#include "dispatch/dispatch.h"

typedef enum FlagType { FLAG_BOOLEAN = 1, FLAG_STRING = 2, FLAG_LONG = 3 } FlagType;
typedef enum Origin { ORIGIN_DEFAULT = 1, ORIGIN_COMMAND_LINE = 2 } Origin;

// The library's record of a flag.
typedef struct FlagReport {
    jstring name; // Null if there is no such flag.
    jvalue value;
    FlagType type;
    Origin origin;
    uint32_t access; // Its bits say that the flag is writable, and that it is for consoles to show.
    void *reserved[2];
} FlagReport;

typedef struct Flag {
    const char *name; // NULL past the last.
    FlagType type;
    bool was_given;
    size_t number;
    const char *text;
} Flag;

#define FACT(name, value) {name, FLAG_BOOLEAN, false, value, NULL}
#define SWITCH(name, option) {name, FLAG_BOOLEAN, option, option, NULL}
#define NUMBER(name, option, value) {name, FLAG_LONG, (option) != 0, value, NULL}
#define CHOICE(name, option, value) {name, FLAG_STRING, (option) != NULL, 0, value}

static Flag flag_at(size_t index) {
    const Flag flags[] = {
        CHOICE("GC", options.gc, collector->name),
        CHOICE("Dispatch", options.dispatch, engine->name),
        CHOICE("Safepoint", options.safepoint, polling_scheme->name),
        CHOICE("Translation", options.translation, translation_names[translation]),
        SWITCH("VerifyHeap", options.verify_heap),
        NUMBER("StressGC", options.stress_gc, options.stress_gc),

        NUMBER("MaxHeapSize", options.max_heap, heap_max_bytes()),
        NUMBER("MinHeapSize", options.min_heap, heap_min_bytes()),
        NUMBER("MaxDirectMemorySize", options.max_direct_memory, options.max_direct_memory),
        NUMBER("ObjectAlignmentInBytes", 0, WORD_BYTES),
        SWITCH("DisableExplicitGC", options.disable_explicit_gc),
        SWITCH("ExitOnOutOfMemoryError", options.exit_on_out_of_memory),
        FACT("CompactStrings", true),
        FACT("UseCompressedOops", true),
        FACT("UseCompressedClassPointers", true),
        FACT("UseCompactObjectHeaders", true),
        FACT("HeapDumpOnOutOfMemoryError", false),
        FACT("UseG1GC", false),
        FACT("UseParallelGC", false),
        FACT("UseSerialGC", false),
        FACT("UseShenandoahGC", false),
        FACT("UseZGC", false),
    };
    return index < COUNT_OF(flags) ? flags[index] : (Flag){0};
}

size_t management_flag_count(void) {
    size_t count = 0;
    while (flag_at(count).name != NULL) count++;
    return count;
}

static Flag flag_named(Ref string) {
    SCOPED_TEXT(name);
    if (string != 0) string_print(&name, string);
    for (size_t i = 0;; i++) {
        Flag flag = flag_at(i);
        if (flag.name == NULL || strcmp(flag.name, text_string(&name)) == 0) return flag;
    }
}

static FlagReport report_of(Thread *thread, Flag flag) {
    FlagReport report = {.type = flag.type, .origin = flag.was_given ? ORIGIN_COMMAND_LINE : ORIGIN_DEFAULT};
    report.name = (jstring)handle_new(thread, string_from_utf8(thread, flag.name));
    if (flag.type == FLAG_BOOLEAN) report.value.z = flag.number != 0;
    if (flag.type == FLAG_LONG) report.value.j = (jlong)flag.number;
    if (flag.type == FLAG_STRING)
        report.value.l = (jobject)handle_new(thread, string_from_utf8(thread, flag.text));
    return report;
}

// Reports the named flags, or all if `names` is null. Returns how many there were.
static jint get_flags(JNIEnv *env, jobjectArray names, FlagReport *reports, jint count) {
    ENTER_VM(env);
    jint found = 0;
    for (size_t i = 0; i < (size_t)count && thread->exception == 0; i++) {
        reports[i] =
            report_of(thread, names == NULL ? flag_at(i) : flag_named(element_get(ref_of(names), i)));
        found += reports[i].name != NULL;
    }
    // The strings are local references of the caller's.
    vm_entry.top = thread->handles_top;
    return thread->exception != 0 ? 0 : found;
}

static jobjectArray get_flag_names(JNIEnv *env) {
    ENTER_VM(env);
    size_t count = management_flag_count();
    Handle names = handle_new(thread, array_new_of(thread, known.string, count));
    for (size_t i = 0; i < count; i++) array_put(thread, names, i, string_from_utf8(thread, flag_at(i).name));
    return LOCAL(deref(names));
}

void management_add_flags(ManagementTable *table) {
    table->get_flags = get_flags;
    table->get_flag_names = get_flag_names;
}

#include "core/base/options.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

#include "core/base/log.h"
#include "core/base/os.h"
#include "core/base/suggest.h"

Options options = {.max_trace_depth = 1024};

typedef struct Option Option;
// `value` is what follows the option's spelling.
typedef void OptionParser(const Option *option, const char *value);

struct Option {
    const char *spelling;
    const char *value_name; // NULL if nothing may follow the spelling.
    OptionParser *parse;
    void *target;
    const char *help; // NULL for a synonym, which -XX:Help leaves out.
};

static const char *keep(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(memory_allocate(size), text, size);
}

static void set_string(const Option *option, const char *value) {
    if (*value == '\0') refuse("%s needs a value", option->spelling);
    *(const char **)option->target = value;
}

static void set_true(const Option *option, const char *value) {
    (void)value;
    *(bool *)option->target = true;
}

static void set_false(const Option *option, const char *value) {
    (void)value;
    *(bool *)option->target = false;
}

static void set_size(const Option *option, const char *value) {
    static const char units[] = "kmgt";
    char *end = NULL;
    errno = 0;
    size_t size = strtoull(value, &end, 10);
    const char *unit = *end == '\0' ? NULL : strchr(units, tolower((unsigned char)*end));
    size_t scale = unit == NULL ? 1 : KB << (10 * (unit - units));
    if (unit != NULL) end++;
    if (!isdigit((unsigned char)*value) || *end != '\0' || errno != 0 ||
        __builtin_mul_overflow(size, scale, &size)) {
        refuse("invalid size in %s%s; use a whole number, with k, m or g after it for the unit",
               option->spelling, value);
    }
    *(size_t *)option->target = size;
}

static void set_positive(const Option *option, const char *value) {
    set_size(option, value);
    if (*(size_t *)option->target == 0) refuse("%s%s: the value must be above 0", option->spelling, value);
}

static void set_kilobytes(const Option *option, const char *value) {
    set_size(option, value);
    size_t *size = option->target;
    *size = MIN(*size, SIZE_MAX / KB) * KB;
}

static void set_percentage(const Option *option, const char *value) {
    char *end = NULL;
    double percentage = strtod(value, &end);
    if (*end != '\0' || !(percentage > 0 && percentage <= 100))
        refuse("%s%s: the value must be above 0 and at most 100", option->spelling, value);
    *(double *)option->target = percentage;
}

static void add_string(const Option *option, const char *value) {
    vector_push((StringList *)option->target, value);
}

static void add_property(const char *key, const char *suffix, const char *value) {
    Text property = {0};
    text_add(&property, "%s%s=%s", key, suffix, value);
    vector_push(&options.properties, property.items);
}

// The class library reads the module options from properties.
static void set_property(const Option *option, const char *value) {
    add_property(option->target, "", value);
}

static void add_numbered_property(const Option *option, const char *value) {
    char suffix[16];
    for (int number = 0;; number++) {
        SCOPED_TEXT(key);
        snprintf(suffix, sizeof suffix, ".%d", number);
        text_add(&key, "%s%s", (const char *)option->target, suffix);
        if (options_property(text_string(&key)) == NULL) break;
    }
    add_property(option->target, suffix, value);
}

static void add_assertion_rule(const Option *option, const char *value) {
    bool enabled = option->spelling[1] == 'e';
    if (*value == '\0') {
        options.user_assertions = enabled;
        return;
    }
    if (*value != ':') return options_note_unknown(value - strlen(option->spelling));
    char *name = (char *)keep(value + 1);
    size_t length = strlen(name);
    bool is_package = length >= 3 && strcmp(name + length - 3, "...") == 0;
    if (is_package) name[length - 3] = '\0';
    for (char *dot = name; (dot = strchr(dot, '.')) != NULL;) *dot = '/';
    vector_push(&options.assertion_rules, (AssertionRule){name, is_package, enabled});
}

static void ignore(const Option *option, const char *value) {
    (void)option;
    (void)value;
}

static void reject(const Option *option, const char *value) {
    refuse("%s%s is not supported: %s", option->spelling, value, (const char *)option->target);
}

#define USE_GC \
    "it selects one of HotSpot's collectors; choose one of Cupper's with -XX:GC= (-XX:Help lists them)"
#define NO_REMOTE_JMX "Cupper has no management agent; the program can start a JMXConnectorServer itself"
#define NO_AGENTS "Cupper has no JVMTI, which agents and debuggers need"
#define NO_JFR "Cupper has no Flight Recorder; -XX:StatsFile= records a run"

// The first entry that matches wins, so a spelling stands before any that is a prefix of it.
static const Option table[] = {
    {"-XX:GC=", "NAME", set_string, &options.gc, "the garbage collector, or the path of a plug-in"},
    {"-XX:Dispatch=", "NAME", set_string, &options.dispatch, "how one instruction reaches the next"},
    {"-XX:Safepoint=", "NAME", set_string, &options.safepoint, "how threads poll for a safepoint"},
    {"-XX:Translation=", "NAME", set_string, &options.translation, "how much the translator optimises"},
    {"-XX:Pin=", "NAME", set_string, &options.pin, "where threads are placed"},
    {"-XX:PollAt=", "PLACE", set_string, &options.poll_at, "where methods poll, besides in loops"},
    {"-XX:SafepointRate=", "N", set_positive, &options.safepoint_rate, "request N empty safepoints a second"},
    {"-XX:GCThreads=", "N", set_positive, &options.gc_threads, "the number of collector workers"},
    {"-XX:Barrier=", "NAME", set_string, &options.barrier, "the generational barrier: card, object or field"},
    {"-XX:TenuringAge=", "N", set_string, &options.tenuring_age,
     "how often a survivor stays young: 0 to 15, or adaptive"},
    {"-XX:+AlwaysPreTouch", NULL, set_true, &options.pre_touch, "touch the heap's -Xms bytes at start-up"},
    {"-XX:-AlwaysPreTouch", NULL, set_false, &options.pre_touch, NULL},
    {"-XX:+VerifyHeap", NULL, set_true, &options.verify_heap, "check the heap around each collection"},
    {"-XX:-VerifyHeap", NULL, set_false, &options.verify_heap, NULL},
    {"-XX:StressGC=", "SIZE", set_positive, &options.stress_gc, "collect each time SIZE bytes are allocated"},
    {"-XX:StatsFile=", "FILE", set_string, &options.stats_file, "write measurements as JSON at exit"},
    {"-XX:TimelineFile=", "FILE", set_string, &options.timeline_file,
     "write the pauses for Perfetto at exit"},
    {"-XX:+CountOps", NULL, set_true, &options.count_ops,
     "count instructions and their pairs in the stats file"},
    {"-XX:CompileThreshold=", "N", set_positive, &options.call_threshold, "the calls that make a method hot"},
    {"-XX:LoopThreshold=", "N", set_positive, &options.loop_threshold, "the rounds that make a loop hot"},
    {"-XX:+PrintCompilation", NULL, set_true, &options.print_compilation,
     "print a line for each method optimised or retired"},
    {"-XX:PrintCode=", "CLASS.METHOD", set_string, &options.print_code,
     "print the optimised code of methods; * is a wildcard"},
    {"-XX:+StressDeoptimization", NULL, set_true, &options.stress_deoptimization,
     "leave optimised code all the time, to test that"},
    {"-XX:+PerfMap", NULL, set_true, &options.perf_map,
     "name compiled methods for perf, in /tmp/perf-PID.map"},
    {"-XX:ReservedCodeCacheSize=", "SIZE", set_positive, &options.code_cache,
     "the limit on the JIT's machine code; by default 240m"},
    {"-Xcomp", NULL, set_true, &options.compile_all, "use the JIT, on every method from its first call"},
    {"-Xbatch", NULL, set_true, &options.batch,
     "compile on the thread that finds code hot, so that runs repeat"},
    {"-XX:Trace=", "CLASS.METHOD", set_string, &options.trace,
     "print each bytecode that methods run; * is all the program's"},
    {"-XX:TraceFile=", "FILE", set_string, &options.trace_file, "write the trace there, as JSON lines"},
    {"-XX:PrintSlots=", "CLASS.METHOD", set_string, &options.print_slots,
     "print bytecode beside its slot form at exit"},
    {"-XX:LogClasses=", "CLASS", set_string, &options.log_life, "print the stages in the lives of classes"},
    {"-XX:LogSites=", "CLASS.METHOD", set_string, &options.log_sites,
     "print each instruction as it is resolved and rewritten"},
    {"-XX:+PrintMemory", NULL, set_true, &options.print_memory, "print what each memory area holds at exit"},
    {"-XX:Record=", "FILE", set_string, &options.record_file,
     "write an HTML page that steps through the run"},
    {"-XX:RecordLimit=", "SIZE", set_positive, &options.record_limit,
     "the most that it records; by default 16m"},
    {"-XX:SourcePath=", "PATH", set_string, &options.source_path, "where it looks for source files first"},
    {"-XX:Profile=", "FILE", set_string, &options.profile_file,
     "write a profile: a flame graph for .svg, else folded stacks"},
    {"-XX:ProfileInterval=", "MICROS", set_positive, &options.profile_interval,
     "the CPU time between its samples; by default 1000"},
    {"-XX:Help", NULL, set_true, &options.print_help, "print this list"},
    {"-XX:Modules", NULL, set_true, &options.print_modules, "print the modules and their defaults as JSON"},
    {"-Xlog:gc", NULL, set_true, &options.log_gc, "print a line for each collection"},
    {"-Xlog:gc*", NULL, set_true, &options.log_gc_phases, "print its phases too"},
    {"-Xlog:safepoint", NULL, set_true, &options.log_safepoints, "print a line for each safepoint"},
    {"-Xlog:safepoint*", NULL, set_true, &options.log_arrivals, "print each thread's time to stop too"},
    {"-verbose:gc", NULL, set_true, &options.log_gc, NULL},
    {"-verbose:class", NULL, set_true, &options.log_classes, "print a line for each class loaded"},
    {"-verbose", NULL, set_true, &options.log_classes, NULL},
    {"-Xlog:class+load", NULL, set_true, &options.log_classes, NULL},
    {"-Xmx", "SIZE", set_positive, &options.max_heap, "the largest heap; by default a quarter of memory"},
    {"-XX:MaxHeapSize=", "SIZE", set_positive, &options.max_heap, NULL},
    {"-XX:MaxRAMPercentage=", "P", set_percentage, &options.max_heap_percentage,
     "the largest heap as a share of memory, if there is no -Xmx"},
    {"-Xms", "SIZE", set_size, &options.min_heap, "the smallest heap"},
    {"-XX:InitialHeapSize=", "SIZE", set_size, &options.min_heap, NULL},
    {"-Xmn", "SIZE", set_positive, &options.nursery, "the largest nursery; by default it adapts"},
    {"-Xss", "SIZE", set_size, &options.stack, "the stack of each thread; by default 1m"},
    {"-XX:ThreadStackSize=", "KB", set_kilobytes, &options.stack, NULL},
    {"-XX:MaxDirectMemorySize=", "SIZE", set_size, &options.max_direct_memory, "the limit on direct buffers"},
    {"-XX:ActiveProcessorCount=", "N", set_positive, &options.processors,
     "the processors that Java is told of"},
    {"-XX:+DisableExplicitGC", NULL, set_true, &options.disable_explicit_gc, "make System.gc() do nothing"},
    {"-XX:+ExitOnOutOfMemoryError", NULL, set_true, &options.exit_on_out_of_memory,
     "exit with status 3 when the heap is full"},
    {"-XX:+ShowHiddenFrames", NULL, set_true, &options.show_hidden_frames, "show adapters in stack traces"},
    {"-XX:MaxJavaStackTraceDepth=", "N", set_size, &options.max_trace_depth,
     "the frames in a stack trace; by default 1024, and 0 for all"},
    {"-XX:-ShowCodeDetailsInExceptionMessages", NULL, set_true, &options.plain_null_messages,
     "leave a NullPointerException without a message"},
    {"-XX:+ShowCodeDetailsInExceptionMessages", NULL, set_false, &options.plain_null_messages, NULL},
    {"-XX:+IgnoreUnrecognizedVMOptions", NULL, set_true, &options.ignore_unknown,
     "pass over unknown -X options"},
    {"-Xint", NULL, set_true, &options.interpret_only, "use the fastest interpreter"},
    {"-Xrs", NULL, set_true, &options.reduce_signals, "leave SIGINT, SIGTERM, SIGHUP and SIGQUIT alone"},
    {"-Xverify:none", NULL, set_true, &options.skip_verifier, "verify no class; bad code may crash the VM"},
    {"-Xverify:all", NULL, set_true, &options.verify_boot_classes, "verify the boot classes too"},
    {"-Xverify", NULL, set_true, &options.verify_boot_classes, NULL},
    {"-Xverify:remote", NULL, set_false, &options.skip_verifier, NULL},
    {"-Xbootclasspath/a:", "PATH", add_string, &options.boot_path, "more places for the boot loader to look"},
    {"-Dcom.sun.management.jmxremote.port=", "", reject, NO_REMOTE_JMX, NULL},
    {"-Dcom.sun.management.config.file=", "", reject, NO_REMOTE_JMX, NULL},
    {"-D", "KEY=VALUE", add_string, &options.properties, "set a system property"},
    {"-esa", NULL, set_true, &options.system_assertions, "enable assertions in the boot classes"},
    {"-enablesystemassertions", NULL, set_true, &options.system_assertions, NULL},
    {"-dsa", NULL, set_false, &options.system_assertions, NULL},
    {"-disablesystemassertions", NULL, set_false, &options.system_assertions, NULL},
    {"-ea", "[:NAME]", add_assertion_rule, NULL, "enable assertions; -da disables them"},
    {"-enableassertions", "[:NAME]", add_assertion_rule, NULL, NULL},
    {"-da", "[:NAME]", add_assertion_rule, NULL, NULL},
    {"-disableassertions", "[:NAME]", add_assertion_rule, NULL, NULL},
    {"--enable-preview", NULL, set_true, &options.enable_preview, "accept classes that use preview features"},
    {"--finalization=disabled", NULL, set_true, &options.no_finalization, "never run finalize methods"},
    {"--finalization=enabled", NULL, set_false, &options.no_finalization, NULL},
    {"--add-opens=", "M/P=M", add_numbered_property, "jdk.module.addopens",
     "as for java, like the other module options"},
    {"--add-exports=", "", add_numbered_property, "jdk.module.addexports", NULL},
    {"--add-reads=", "", add_numbered_property, "jdk.module.addreads", NULL},
    {"--add-modules=", "", add_numbered_property, "jdk.module.addmods", NULL},
    {"--patch-module=", "", add_numbered_property, "jdk.module.patch", NULL},
    {"--enable-native-access=", "", add_numbered_property, "jdk.module.enable.native.access", NULL},
    {"--illegal-native-access=", "", set_property, "jdk.module.illegal.native.access", NULL},
    {"--sun-misc-unsafe-memory-access=", "", set_property, "sun.misc.unsafe.memory.access", NULL},
    {"--limit-modules=", "", set_property, "jdk.module.limitmods", NULL},
    {"--module-path=", "", set_property, "jdk.module.path", NULL},
    {"--upgrade-module-path=", "", set_property, "jdk.module.upgrade.path", NULL},

    // Tools pass these by habit, and they change no result.
    {"-Xshare:auto", NULL, ignore, NULL, NULL},
    {"-Xshare:off", NULL, ignore, NULL, NULL},
    {"-Xmixed", NULL, ignore, NULL, NULL},
    {"-Xdebug", NULL, ignore, NULL, NULL},
    {"-Xnoagent", NULL, ignore, NULL, NULL},
    {"-Xlog:disable", NULL, set_false, &options.log_gc, NULL},
    {"--illegal-access=", "", ignore, NULL, NULL},
    {"-XX:+TieredCompilation", NULL, ignore, NULL, NULL},
    {"-XX:-TieredCompilation", NULL, ignore, NULL, NULL},
    {"-XX:TieredStopAtLevel=", "", ignore, NULL, NULL},
    {"-XX:CICompilerCount=", "", ignore, NULL, NULL},
    {"-XX:SharedArchiveFile=", "", ignore, NULL, NULL},
    {"-XX:+UnlockDiagnosticVMOptions", NULL, ignore, NULL, NULL},
    {"-XX:+UnlockExperimentalVMOptions", NULL, ignore, NULL, NULL},
    {"-XX:+OmitStackTraceInFastThrow", NULL, ignore, NULL, NULL},
    {"-XX:-OmitStackTraceInFastThrow", NULL, ignore, NULL, NULL},
    {"-XX:+UseCompressedOops", NULL, ignore, NULL, NULL},
    {"-XX:+UseContainerSupport", NULL, ignore, NULL, NULL},
    {"-XX:+EnableDynamicAgentLoading", NULL, ignore, NULL, NULL},
    {"-XX:+PerfDisableSharedMem", NULL, ignore, NULL, NULL},
    {"-XX:-UsePerfData", NULL, ignore, NULL, NULL},
    {"-XX:+DisableAttachMechanism", NULL, ignore, NULL, NULL},
    {"-XX:MetaspaceSize=", "", ignore, NULL, NULL},
    {"-XX:MaxMetaspaceSize=", "", ignore, NULL, NULL},

    {"-XX:+UseSerialGC", NULL, reject, USE_GC, NULL},
    {"-XX:+UseParallelGC", NULL, reject, USE_GC, NULL},
    {"-XX:+UseG1GC", NULL, reject, USE_GC, NULL},
    {"-XX:+UseZGC", NULL, reject, USE_GC, NULL},
    {"-XX:+UseShenandoahGC", NULL, reject, USE_GC, NULL},
    {"-XX:+UseEpsilonGC", NULL, reject, USE_GC, NULL},
    {"-XX:+UseConcMarkSweepGC", NULL, reject, USE_GC, NULL},
    {"-Xshare:", "", reject, "Cupper has no class data sharing", NULL},
    {"-Xlog", "", reject, "the logs are -Xlog:gc, -Xlog:safepoint and -Xlog:class+load, on standard output",
     NULL},
    {"-XX:+HeapDumpOnOutOfMemoryError", NULL, reject, "Cupper writes no heap dumps", NULL},
    {"-XX:NativeMemoryTracking=", "", reject, "-XX:StatsFile= reports the memory outside the heap", NULL},
    {"-verbose:", "", reject, "the logs are -verbose:gc and -verbose:class", NULL},
    {"-Xcheck:jni", NULL, reject, "Cupper has no checked JNI", NULL},
    {"-agentlib:", "", reject, NO_AGENTS, NULL},
    {"-agentpath:", "", reject, NO_AGENTS, NULL},
    {"-javaagent:", "", reject, NO_AGENTS, NULL},
    {"-Xrun", "", reject, NO_AGENTS, NULL},
    {"-XX:StartFlightRecording", "", reject, NO_JFR, NULL},
    {"-XX:FlightRecorderOptions", "", reject, NO_JFR, NULL},
    {"-XX:+FlightRecorder", NULL, reject, NO_JFR, NULL},
};

static bool is_for_launcher_only(const char *option) {
    static const char *const prefixes[] = {
        "-Djava.class.path=", "-Dsun.java.command=", "-Dsun.java.launcher"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        if (strncmp(option, prefixes[i], strlen(prefixes[i])) == 0) return true;
    }
    return false;
}

bool options_parse(const char *option) {
    for (const Option *entry = table; entry < table + COUNT_OF(table); entry++) {
        size_t length = strlen(entry->spelling);
        if (strncmp(option, entry->spelling, length) != 0) continue;
        if (entry->value_name == NULL && option[length] != '\0') continue;
        const char *kept = keep(option);
        if (!is_for_launcher_only(kept)) vector_push(&options.arguments, kept);
        entry->parse(entry, kept + length);
        return true;
    }
    return false;
}

// -XX:+IgnoreUnrecognizedVMOptions, wherever it stands, excuses an unknown option that starts with -X.
static const char *first_excusable;
static const char *first_inexcusable;

void options_note_unknown(const char *option) {
    const char **first = strncmp(option, "-X", 2) == 0 ? &first_excusable : &first_inexcusable;
    if (*first == NULL) *first = keep(option);
}

static void report_unknown(const char *option) {
    const char *spellings[COUNT_OF(table)];
    for (size_t i = 0; i < COUNT_OF(table); i++) spellings[i] = table[i].spelling;
    const char *equals = strchr(option, '=');
    SCOPED_TEXT(hint);
    suggest(&hint, option, equals != NULL ? (size_t)(equals + 1 - option) : strlen(option), spellings,
            COUNT_OF(table));
    warn("Unrecognized option: %s;%s (-XX:Help lists them all)", option, text_string(&hint));
}

bool options_finish(void) {
    const char *unknown =
        first_inexcusable != NULL || options.ignore_unknown ? first_inexcusable : first_excusable;
    if (unknown != NULL) {
        report_unknown(unknown);
        return false;
    }
    if (options.max_heap == 0 && options.max_heap_percentage != 0)
        options.max_heap =
            align_up((size_t)((double)os_usable_memory() * options.max_heap_percentage / 100), MB);
    return true;
}

void options_parse_environment(const char *variable) {
    const char *at = getenv(variable);
    if (at == NULL) return;
    fprintf(stderr, "Picked up %s: %s\n", variable, at);
    while (*(at += strspn(at, " \t\r\n")) != '\0') {
        SCOPED_TEXT(word);
        char quote = '\0';
        for (; *at != '\0' && (quote != '\0' || !isspace((unsigned char)*at)); at++) {
            if (*at == quote) {
                quote = '\0';
            } else if (quote == '\0' && (*at == '"' || *at == '\'')) {
                quote = *at;
            } else {
                text_add_bytes(&word, at, 1);
            }
        }
        if (quote != '\0') refuse("%s has a quote that is not closed", variable);
        if (!options_parse(text_string(&word))) options_note_unknown(text_string(&word));
    }
}

const char *options_property(const char *key) {
    size_t length = strlen(key);
    for (size_t i = options.properties.count; i-- > 0;) {
        const char *property = options.properties.items[i];
        if (strncmp(property, key, length) != 0) continue;
        if (property[length] == '=') return property + length + 1;
        if (property[length] == '\0') return "";
    }
    return NULL;
}

size_t options_choose(const char *what, const char *name, const char *const *choices, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(choices[i], name) == 0) return i;
    }
    Text hint = {0};
    suggest(&hint, name, strlen(name), choices, count);
    for (size_t i = 0; i < count; i++) text_add(&hint, "%s%s", i == 0 ? " (valid: " : ", ", choices[i]);
    refuse("unknown %s '%s';%s)", what, name, text_string(&hint));
}

void options_print_help(FILE *out) {
    for (const Option *entry = table; entry < table + COUNT_OF(table); entry++) {
        if (entry->help == NULL) continue;
        int width =
            fprintf(out, "  %s%s", entry->spelling, entry->value_name != NULL ? entry->value_name : "");
        fprintf(out, "%*s%s\n", MAX(34 - width, 2), "", entry->help);
    }
}

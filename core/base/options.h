// The command line. One table parses the options and prints -XX:Help. They never change after start-up,
// except that the management beans can switch the two logs.
#pragma once

#include <stdio.h>

#include "core/base/vector.h"

typedef VECTOR(const char *) StringList;

// One -ea or -da for a class, or for a package and those below it.
typedef struct AssertionRule {
    const char *name; // With slashes for dots.
    bool is_package;
    bool enabled;
} AssertionRule;

typedef struct Options {
    // The modules, as typed. NULL asks for the default.
    const char *gc;
    const char *dispatch;
    const char *safepoint;
    const char *poll_at;
    const char *translation;
    const char *pin;
    const char *barrier;

    // Sizes in bytes. 0 asks for the default.
    size_t max_heap;
    size_t min_heap;
    size_t nursery;
    size_t stack;
    size_t stress_gc;
    size_t max_direct_memory;
    size_t gc_threads;
    size_t processors;
    double max_heap_percentage;
    size_t max_trace_depth; // 0 for no limit.
    size_t code_cache;
    size_t call_threshold;
    size_t loop_threshold;
    size_t safepoint_rate;

    const char *tenuring_age;
    const char *stats_file;
    const char *timeline_file;
    const char *print_code;
    const char *print_slots;
    const char *trace;
    const char *trace_file;
    const char *log_life;
    const char *log_sites;
    const char *record_file;
    const char *source_path;
    const char *profile_file;
    size_t record_limit;
    size_t profile_interval;
    bool print_memory;
    bool verify_heap;
    bool count_ops;
    bool perf_map;
    bool compile_all;
    bool batch;
    bool pre_touch;
    bool print_compilation;
    bool stress_deoptimization;
    bool log_gc;
    bool log_gc_phases;
    bool log_safepoints;
    bool log_arrivals;
    bool log_classes;
    bool interpret_only;
    bool skip_verifier;
    bool verify_boot_classes;
    bool enable_preview;
    bool reduce_signals;
    bool disable_explicit_gc;
    bool exit_on_out_of_memory;
    bool show_hidden_frames;
    bool plain_null_messages;
    bool no_finalization;
    bool ignore_unknown;
    bool print_help;
    bool print_modules;

    bool user_assertions;
    bool system_assertions;
    VECTOR(AssertionRule) assertion_rules; // In the order given.
    StringList boot_path;                  // What -Xbootclasspath/a: appends.
    StringList properties;                 // Each is "key=value"; a later one overrides an earlier one.
    StringList arguments;                  // The options as given, for RuntimeMXBean.
} Options;

extern Options options INTERNAL;

// Takes one option. A bad value ends the process with a message. Returns false if the option is unknown.
bool options_parse(const char *option);
// Takes the options in an environment variable.
void options_parse_environment(const char *variable);
// Leaves an unknown option for `options_finish`, since a later option may excuse it.
void options_note_unknown(const char *option);
// Settles what depends on several options, once all have been taken. If one was unknown, it prints a message
// that names the nearest known option, and returns false.
bool options_finish(void);
void options_print_help(FILE *out);

// The value of a -D option, or NULL.
const char *options_property(const char *key);

// The index of `name` among `count` choices, which are `what`: "collector", say. If it is not one of
// them, the process ends with a message that lists them.
size_t options_choose(const char *what, const char *name, const char *const *choices, size_t count);

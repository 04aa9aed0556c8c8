// A program to run, from the built-in suite or the user's own.
#pragma once

#include "experiments/lab/base/document.h"

typedef enum {
    CHECK_SELF,        // The program validates itself and exits with SUITE_WRONG_OUTPUT if it must.
    CHECK_HOTSPOT,     // It prints what it prints on HotSpot.
    CHECK_EXIT_CODE,   // An exit status of 0 is enough.
    CHECK_STDOUT,      // It prints `expected`, but for white space at the end.
    CHECK_CONTAINS,    // It prints `expected` somewhere.
    CHECK_DACAPO,      // The harness says that every iteration passed.
    CHECK_RENAISSANCE, // The harness timed every iteration.
} Check;

enum { SUITE_WRONG_OUTPUT = 3 };

typedef struct {
    const char *name;
    const char *directory; // Where it runs, or NULL if it needs no particular place.
    Words *jvm_options;
    Words *classpath;
    const char *main_class; // NULL to run the only entry of the class path with -jar.
    Words *arguments;
    Words *inputs; // Other files that its results depend on.
    Check check;
    const char *expected;
    uint32_t iterations;  // For the checks of the two harnesses.
    size_t size_argument; // The place of the size among the arguments, or 0 if it takes none.
} Workload;

// Reads one entry of the spec's list. The spec's root gives the size, iterations and threads of a suite
// workload that does not give its own.
Workload *workload_read(Document *spec, const Node *entry, const char *suite_directory);

// Appends all that follows the VM's own options.
void workload_add_to_command(const Workload *workload, Words *command);

void workload_free(Workload *workload);

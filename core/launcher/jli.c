#include "core/launcher/jli.h"

#include <dlfcn.h>
#include <string.h>

#include "core/base/log.h"
#include "core/launcher/vm_choice.h"

// A JDK ships no header for libjli. These declarations hold for 17, 21 and 25.
typedef struct JliList {
    const char **elements;
    size_t size;
    size_t capacity;
} JliList;

typedef struct Jli {
    void (*start_arguments)(bool has_built_in_arguments, bool ignores_argument_files);
    JliList *(*new_list)(size_t capacity);
    bool (*add_from_environment)(JliList *list, const char *variable);
    // Returns NULL if the argument stands for itself.
    JliList *(*expand)(const char *argument, bool splits_source_option);
    int (*launch)(int argc, const char **argv, int built_in_count, const char **built_in,
                  int class_path_count, const char **class_path, const char *full_version,
                  const char *short_version, const char *program, const char *vendor,
                  bool has_built_in_arguments, bool expands_wildcards, bool is_windowed, int unused);
} Jli;

static void *function_in(void *library, const char *name) {
    void *function = dlsym(library, name);
    if (function == NULL) refuse("the host JDK's launcher library does not fit: %s", dlerror());
    return function;
}

static Jli jli_load(const Host *host) {
    void *library = dlopen(path_format("%s/lib/libjli.so", host->home.text).text, RTLD_LAZY | RTLD_GLOBAL);
    if (library == NULL) refuse("cannot load the host JDK's launcher library: %s", dlerror());
    return (Jli){
        .start_arguments = function_in(library, "JLI_InitArgProcessing"),
        .new_list = function_in(library, "JLI_List_new"),
        .add_from_environment = function_in(library, "JLI_AddArgsFromEnvVar"),
        .expand = function_in(library, "JLI_PreprocessArg"),
        .launch = function_in(library, "JLI_Launch"),
    };
}

static void add_all(StringList *arguments, const JliList *list) {
    for (size_t i = 0; i < list->size; i++) vector_push(arguments, list->elements[i]);
}

// Brings in JDK_JAVA_OPTIONS and @argfiles. Both are for `java` alone; the tools read their own @argfiles.
static StringList expand_arguments(const Jli *jli, const Tool *tool, int argc, char **argv) {
    StringList arguments = {0};
    vector_push(&arguments, argv[0]);
    jli->start_arguments(tool->main != NULL, tool->main != NULL);
    JliList *from_environment = jli->new_list(8);
    jli->add_from_environment(from_environment, "JDK_JAVA_OPTIONS");
    add_all(&arguments, from_environment);
    for (int i = 1; i < argc; i++) {
        const JliList *expanded = jli->expand(argv[i], true);
        if (expanded != NULL) {
            add_all(&arguments, expanded);
        } else {
            vector_push(&arguments, argv[i]);
        }
    }
    return arguments;
}

// The tools take an option with one dash as they do with two.
static bool wants_default_argument(const Tool *tool, int argc, char **argv) {
    if (tool->default_argument == NULL) return false;
    const char *name = tool->default_argument + strlen("--");
    for (int i = 1; i < argc; i++) {
        if (argv[i][0] == '-' && strncmp(argv[i] + strspn(argv[i], "-"), name, strcspn(name, "=")) == 0)
            return false;
    }
    return true;
}

int jli_launch(const Host *host, const char *java_home, const Tool *tool, int argc, char **argv) {
    Jli jli = jli_load(host);
    Path choice = path_format("-XXaltjvm=%s/lib/server", java_home);
    StringList expanded = expand_arguments(&jli, tool, argc, argv);
    StringList arguments = vm_choice_impose(&expanded, choice.text, tool, host);
    vector_free(&expanded);

    const char *built_in[MAX_TOOL_OPTIONS + 3];
    int count = 0;
    for (; count < MAX_TOOL_OPTIONS && tool->options[count] != NULL; count++)
        built_in[count] = tool->options[count];
    if (tool->main != NULL) {
        built_in[count++] = "-m";
        built_in[count++] = tool->main;
    }
    if (wants_default_argument(tool, argc, argv)) built_in[count++] = tool->default_argument;
    int status = jli.launch((int)arguments.count - 1, arguments.items, count, built_in, 0, NULL,
                            host->version, "0.0", tool->name, "openjdk", count > 0, true, false, 0);
    vector_free(&arguments);
    return status;
}

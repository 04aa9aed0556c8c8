// libjli obeys the last option that names a VM, so ours must be the only one. The scan here covers the same
// arguments as its own (CheckJvmType): all of a tool's, and those of `java` up to the first plain word.
#include "core/launcher/vm_choice.h"

#include <string.h>

#include "core/base/log.h"

static bool takes_next_word(const char *option) {
    static const char *const spellings[] = {
        "-cp",
        "-classpath",
        "--class-path",
        "-p",
        "--module-path",
        "--upgrade-module-path",
        "-m",
        "--module",
        "-d",
        "--describe-module",
        "--add-modules",
        "--limit-modules",
        "--add-exports",
        "--add-opens",
        "--add-reads",
        "--patch-module",
        "--enable-native-access",
        "--source",
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (strcmp(option, spellings[i]) == 0) return true;
    }
    return false;
}

static bool is_harmless_choice(const char *option, const char *choice) {
    // Our own choice comes back when libjli starts the launcher again with a new LD_LIBRARY_PATH.
    return strcmp(option, "-server") == 0 || strcmp(option, "-client") == 0 || strcmp(option, choice) == 0;
}

static bool is_choice(const char *option, const Host *host) {
    return strncmp(option, "-XXaltjvm=", strlen("-XXaltjvm=")) == 0 || host_has_vm(host, option);
}

StringList vm_choice_impose(const StringList *arguments, const char *choice, const Tool *tool,
                            const Host *host) {
    StringList result = {0};
    vector_push(&result, arguments->items[0]);
    vector_push(&result, choice);
    bool is_java = tool->main == NULL;
    size_t next = 1;
    while (next < arguments->count && (!is_java || arguments->items[next][0] == '-')) {
        const char *argument = arguments->items[next++];
        const char *option = strncmp(argument, "-J", 2) == 0 ? argument + 2 : argument;
        if (is_java && takes_next_word(argument) && next < arguments->count) {
            vector_push(&result, argument);
            vector_push(&result, arguments->items[next]);
            next++;
        } else if (!is_harmless_choice(option, choice)) {
            if (option[0] == '-' && is_choice(option, host)) {
                refuse("%s asks for a VM other than Cupper; run %s/bin/%s for that", argument,
                       host->home.text, tool->name);
            }
            vector_push(&result, argument);
        }
    }
    for (; next < arguments->count; next++) vector_push(&result, arguments->items[next]);
    vector_push(&result, NULL);
    return result;
}

#include "experiments/lab/run/vm.h"

#include "experiments/lab/base/error.h"
#include "experiments/lab/base/process.h"
#include "experiments/lab/base/stream.h"

#include <stdlib.h>

enum { LONGEST_ANSWER = 65536 };

static char *ask(const char *cupper, const char *question, GError **error) {
    g_autoptr(Process) process = process_run_tool((const char *const[]){cupper, question, NULL}, NULL, error);
    return process ? g_strchomp(stream_tail(process->out, LONGEST_ANSWER)) : NULL;
}

Modules *vm_ask_modules(const char *cupper, GError **error) {
    if (!g_file_test(cupper, G_FILE_TEST_IS_EXECUTABLE)) {
        lab_fail(error, "there is no VM at %s; build it with ninja, or name one with --vm", cupper);
        return NULL;
    }
    g_autofree char *json = ask(cupper, "-XX:Modules", error);
    return json ? modules_parse(json, error) : NULL;
}

const char *vm_ask_host_jdk(const char *cupper, GError **error) {
    char *home = ask(cupper, "--host-jdk", error);
    return home ? text_take(home) : NULL;
}

// The folder above the bin folder that really holds the launcher.
static const char *installation_of(const char *launcher) {
    char *real = realpath(launcher, NULL);
    const char *home = text_take(g_canonicalize_filename("../..", real ? real : launcher));
    free(real);
    return home;
}

// The launcher is a small part of a JVM; the rest is in those of `parts` that this JVM has.
static bool identify(Vm *vm, const char *const *parts, Fingerprints *fingerprints, GError **error) {
    g_autoptr(Words) digests = words_new();
    for (; *parts; parts++) {
        if (!g_file_test(*parts, G_FILE_TEST_EXISTS)) continue;
        const char *digest = fingerprints_take(fingerprints, *parts, FOLDER_ALL_FILES, error);
        if (!digest) return false;
        words_add(digests, digest);
    }
    words_add(digests, vm->version);
    vm->digest = fingerprint_words(digests);
    return true;
}

static const char *jdk_version(const char *release_file) {
    g_autofree char *release = NULL;
    size_t size = 0;
    if (!g_file_get_contents(release_file, &release, &size, NULL)) return "";
    g_autoptr(GBytes) lines = g_bytes_new_static(release, size);
    const char *version = stream_line_with(lines, "JAVA_VERSION=");
    return version ? version : "";
}

bool vm_identify_cupper(const char *cupper, const char *host_jdk, Fingerprints *fingerprints, Vm *vm,
                        GError **error) {
    const char *library = text_format("%s/lib/cupper/libjvm.so", installation_of(cupper));
    const char *release = text_format("%s/release", host_jdk);
    *vm = (Vm){.path = cupper, .version = jdk_version(release)};
    return identify(vm, (const char *const[]){cupper, library, release, NULL}, fingerprints, error);
}

bool vm_identify_java(const char *java, Fingerprints *fingerprints, Vm *vm, GError **error) {
    g_autoptr(Process) process = process_run_tool((const char *const[]){java, "-version", NULL}, NULL, error);
    if (!process) return false;
    const char *version = stream_line_with(process->err, " VM ");
    if (!version) version = stream_line_with(process->err, "");
    const char *server = text_format("%s/lib/server/libjvm.so", installation_of(java));
    const char *zero = text_format("%s/lib/zero/libjvm.so", installation_of(java));
    *vm = (Vm){.path = java, .version = version ? version : ""};
    return identify(vm, (const char *const[]){java, server, zero, NULL}, fingerprints, error);
}

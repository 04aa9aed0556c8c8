#include "core/launcher/host.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/base/log.h"
#include "core/launcher/overlay.h"

#define WAY_OUT "set CUPPER_JDK to the home of OpenJDK 17, 21 or 25"

// What follows `start` on the first line that begins with it, or NULL.
static const char *line_after(const char *text, const char *start) {
    for (const char *at = text; (at = strstr(at, start)) != NULL; at++) {
        if (at == text || at[-1] == '\n') return at + strlen(start);
    }
    return NULL;
}

Host host_at(const char *home, const char *source) {
    Host host = {.home = path_format("%s", home)};
    char release[8 * KB];
    const char *version = NULL;
    if (path_read_text(path_format("%s/release", home).text, release, sizeof release)) {
        version = line_after(release, "JAVA_VERSION=\"");
    }
    if (version == NULL) {
        refuse("%s leads to %s, which is not a JDK: no 'release' file gives its version; " WAY_OUT, source,
               home);
    }
    snprintf(host.version, sizeof host.version, "%.*s", (int)strcspn(version, "\"\n"), version);
    long feature = strtol(host.version, NULL, 10);
    if (feature != 17 && feature != 21 && feature != 25) {
        refuse("%s leads to Java %s in %s, which Cupper does not support; " WAY_OUT, source, host.version,
               home);
    }
    return host;
}

static Host host_behind(const char *home, const char *source) {
    Overlay overlay;
    return host_at(overlay_read(home, &overlay) ? overlay.host.text : home, source);
}

static Host host_on_path(const char *launcher) {
    const char *folders = getenv("PATH");
    for (const char *at = folders != NULL ? folders : "/usr/bin"; *at != '\0'; at += *at == ':') {
        size_t length = strcspn(at, ":");
        Path java = length == 0 ? path_format("java") : path_format("%.*s/java", (int)length, at);
        at += length;
        Path real;
        if (access(java.text, X_OK) != 0 || realpath(java.text, real.text) == NULL) continue;
        if (strcmp(real.text, launcher) == 0) continue;
        return host_behind(path_up(real.text, 2).text, "'java' on the PATH");
    }
    refuse("there is no 'java' on the PATH to take the class library from; " WAY_OUT);
}

Host host_find(const char *launcher) {
    static const char *const variables[] = {"CUPPER_JDK", "JAVA_HOME"};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *home = getenv(variables[i]);
        if (home == NULL || *home == '\0') continue;
        Path real;
        if (realpath(home, real.text) == NULL) {
            refuse("%s is %s: %s; " WAY_OUT, variables[i], home, strerror(errno));
        }
        return host_behind(real.text, variables[i]);
    }
    return host_on_path(launcher);
}

bool host_has_vm(const Host *host, const char *option) {
    // A VM's name is a plain word, so most options need no look at the list.
    if (!islower((unsigned char)option[1]) || strpbrk(option, ":=") != NULL) return false;
    char list[8 * KB];
    if (!path_read_text(path_format("%s/lib/jvm.cfg", host->home.text).text, list, sizeof list)) return false;
    return line_after(list, path_format("%s ", option).text) != NULL ||
           line_after(list, path_format("%s\t", option).text) != NULL;
}

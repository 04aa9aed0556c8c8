#include "core/base/control_group.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/util.h"

// Reads one group's limit from its folder. Anything but a positive number means that it sets none.
typedef double LimitReader(const char *folder, bool is_version_1);

// The number at an index in a file, or 0 if there is none: the file may be absent, or say "max".
static double read_number(const char *folder, const char *name, int index) {
    char path[PATH_MAX + NAME_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (file == NULL) return 0;
    char line[64];
    char *rest = fgets(line, sizeof line, file);
    fclose(file);
    double number = 0;
    for (; rest != NULL && index >= 0; index--) number = strtod(rest, &rest);
    return number;
}

static double read_cpus(const char *folder, bool is_version_1) {
    double quota = read_number(folder, is_version_1 ? "cpu.cfs_quota_us" : "cpu.max", 0);
    if (quota <= 0) return 0;
    return quota /
           (is_version_1 ? read_number(folder, "cpu.cfs_period_us", 0) : read_number(folder, "cpu.max", 1));
}

static double read_memory(const char *folder, bool is_version_1) {
    return read_number(folder, is_version_1 ? "memory.limit_in_bytes" : "memory.max", 0);
}

// In a container the group's path may be the host's and lead nowhere, but the top is then its own group.
static double tightest_above(const char *root, const char *mount, char *group, LimitReader *read) {
    double tightest = INFINITY;
    if (strcmp(group, "/") == 0) *group = '\0';
    for (;;) {
        char folder[PATH_MAX];
        snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%s", root, mount, group);
        double limit = read(folder, *mount != '\0');
        if (limit > 0) tightest = MIN(tightest, limit);
        char *slash = strrchr(group, '/');
        if (slash == NULL) return tightest;
        *slash = '\0';
    }
}

static bool lists(char *controllers, const char *wanted) {
    while (controllers != NULL) {
        if (strcmp(strsep(&controllers, ","), wanted) == 0) return true;
    }
    return false;
}

// A line of /proc/self/cgroup is "number:controllers:group". That of version 2 names no controller.
static double tightest_limit(const char *root, const char *controller, LimitReader *read) {
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *file = fopen(line, "re");
    if (file == NULL) return INFINITY;
    double tightest = INFINITY;
    while (fgets(line, sizeof line, file) != NULL) {
        char *rest = line;
        strsep(&rest, ":");
        char *controllers = strsep(&rest, ":");
        if (rest == NULL) continue;
        const char *mount = *controllers == '\0' ? "" : lists(controllers, controller) ? controller : NULL;
        double limit = mount == NULL ? INFINITY : tightest_above(root, mount, strsep(&rest, "\n"), read);
        tightest = MIN(tightest, limit);
    }
    fclose(file);
    return tightest;
}

double control_group_cpus(const char *root) {
    return tightest_limit(root, "cpu", read_cpus);
}

double control_group_memory_bytes(const char *root) {
    return tightest_limit(root, "memory", read_memory);
}

#include "core/launcher/overlay.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "core/base/log.h"
#include "core/launcher/tools.h"

// An old copy of the launcher may refresh an overlay. A new layout needs a new number, so that the new
// launcher then writes it again.
enum { LAYOUT = 1 };

// Machines that share a home folder cannot see each other's builds, so an overlay gets this long.
enum { GRACE_SECONDS = 24 * 60 * 60 };

static Path inside(const Overlay *overlay, const char *name) {
    return path_format("%s/%s", overlay->home.text, name);
}

bool overlay_read(const char *home, Overlay *overlay) {
    overlay->home = path_format("%s", home);
    return path_read_link(inside(overlay, ".cupper/host").text, &overlay->host) &&
           path_read_link(inside(overlay, ".cupper/launcher").text, &overlay->launcher);
}

// A text that changes when the launcher is rebuilt, or when the host gains or loses a library or a tool.
static Path current_stamp(const Overlay *overlay) {
    const Path sources[] = {overlay->launcher, path_format("%s/lib", overlay->host.text),
                            path_format("%s/bin", overlay->host.text)};
    Path stamp = path_format("%d", LAYOUT);
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        struct stat status;
        if (stat(sources[i].text, &status) != 0)
            refuse("cannot use %s: %s", sources[i].text, strerror(errno));
        stamp = path_format("%s %ld@%ld.%09ld", stamp.text, status.st_size, status.st_mtim.tv_sec,
                            status.st_mtim.tv_nsec);
    }
    return stamp;
}

bool overlay_is_current(const Overlay *overlay) {
    Path stamp;
    return path_read_link(inside(overlay, ".cupper/stamp").text, &stamp) &&
           strcmp(stamp.text, current_stamp(overlay).text) == 0;
}

// Each file is made under this name and then moved into place. Only the holder of the lock uses it.
static Path fresh_draft(const Overlay *overlay) {
    Path draft = inside(overlay, ".cupper/draft");
    unlink(draft.text);
    return draft;
}

static bool put_link(const Overlay *overlay, const char *name, const char *target) {
    Path draft = fresh_draft(overlay);
    return symlink(target, draft.text) == 0 && rename(draft.text, inside(overlay, name).text) == 0;
}

static bool put_vm_list(const Overlay *overlay) {
    Path draft = fresh_draft(overlay);
    FILE *file = fopen(draft.text, "we");
    if (file == NULL) return false;
    fputs("-server KNOWN\n-client IGNORE\n", file);
    return fclose(file) == 0 && rename(draft.text, inside(overlay, "lib/jvm.cfg").text) == 0;
}

static bool copy_program(const char *from, const char *to) {
    int source = open(from, O_RDONLY | O_CLOEXEC);
    if (source < 0) return false;
    int target = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0755);
    ssize_t copied = target < 0 ? -1 : 1;
    while (copied > 0) copied = sendfile(target, source, NULL, GB);
    close(source);
    return target >= 0 && close(target) == 0 && copied == 0;
}

// A symbolic link would not do, since a program that follows it would leave the overlay.
static bool put_java(const Overlay *overlay) {
    Path draft = fresh_draft(overlay);
    return copy_program(overlay->launcher.text, draft.text) &&
           rename(draft.text, inside(overlay, "bin/java").text) == 0;
}

// Puts into the overlay what stands for the host's file `name`, which is relative to the home.
typedef bool Mirror(const Overlay *overlay, const char *name);

static bool mirror_tool(const Overlay *overlay, const char *name) {
    const Tool *tool = tool_named(path_last_name(name));
    if (tool == NULL || tool->main == NULL) return true;
    Path draft = fresh_draft(overlay);
    Path java = inside(overlay, "bin/java");
    return (link(java.text, draft.text) == 0 || copy_program(java.text, draft.text)) &&
           rename(draft.text, inside(overlay, name).text) == 0;
}

static bool mirror_as_link(const Overlay *overlay, const char *name) {
    // The overlay has its own of these, but for jexec, which would start the host's `java`.
    static const char *const left_out[] = {"./bin", "./lib", "lib/server", "lib/jvm.cfg", "lib/jexec"};
    for (size_t i = 0; i < COUNT_OF(left_out); i++) {
        if (strcmp(name, left_out[i]) == 0) return true;
    }
    Path target = path_format("%s/%s", overlay->host.text, name);
    if (path_exists(path_format("%s/libjvm.so", target.text).text)) return true;
    return put_link(overlay, name, target.text);
}

static bool mirror_folder(const Overlay *overlay, const char *folder, Mirror *mirror) {
    DIR *listing = opendir(path_format("%s/%s", overlay->host.text, folder).text);
    if (listing == NULL) refuse("cannot read %s/%s: %s", overlay->host.text, folder, strerror(errno));
    bool written = true;
    for (const struct dirent *entry; written && (entry = readdir(listing)) != NULL;) {
        if (entry->d_name[0] == '.') continue;
        written = mirror(overlay, path_format("%s/%s", folder, entry->d_name).text);
    }
    closedir(listing);
    return written;
}

// The stamp is taken first and written last, so it never vouches for more than the overlay holds.
static bool fill(const Overlay *overlay) {
    Path stamp = current_stamp(overlay);
    Path vm = path_format("%s/lib/cupper/libjvm.so", path_up(overlay->launcher.text, 2).text);
    return put_link(overlay, ".cupper/launcher", overlay->launcher.text) &&
           put_link(overlay, ".cupper/host", overlay->host.text) &&
           put_link(overlay, "lib/server/libjvm.so", vm.text) && put_vm_list(overlay) &&
           mirror_folder(overlay, ".", mirror_as_link) && mirror_folder(overlay, "lib", mirror_as_link) &&
           put_java(overlay) && mirror_folder(overlay, "bin", mirror_tool) &&
           put_link(overlay, ".cupper/stamp", stamp.text);
}

bool overlay_write(const Overlay *overlay) {
    static const char *const folders[] = {"", ".cupper", "bin", "lib", "lib/server"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        if (mkdir(inside(overlay, folders[i]).text, 0755) != 0 && errno != EEXIST) return false;
    }
    int lock = open(inside(overlay, ".cupper/lock").text, O_RDWR | O_CREAT | O_CLOEXEC, 0644);
    if (lock < 0) return false;
    bool written = flock(lock, LOCK_EX) == 0 && (overlay_is_current(overlay) || fill(overlay));
    close(lock);
    return written;
}

bool overlay_is_abandoned(const char *home) {
    Overlay overlay;
    struct stat status;
    if (!overlay_read(home, &overlay) || stat(inside(&overlay, ".cupper").text, &status) != 0) return false;
    if (time(NULL) - status.st_mtime < GRACE_SECONDS) return false;
    return !path_exists(overlay.launcher.text) || !path_exists(overlay.host.text);
}

#include "core/launcher/path.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "core/base/log.h"

Path path_format(const char *format, ...) {
    Path path;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(path.text, sizeof path.text, format, arguments);
    va_end(arguments);
    if (length < 0 || (size_t)length >= sizeof path.text) refuse("file name too long: %.80s...", path.text);
    return path;
}

Path path_up(const char *path, int levels) {
    Path folder = path_format("%s", path);
    for (int level = 0; level < levels; level++) {
        char *slash = strrchr(folder.text, '/');
        if (slash != NULL) *slash = '\0';
    }
    return folder;
}

const char *path_last_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

bool path_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool path_read_link(const char *link, Path *target) {
    ssize_t length = readlink(link, target->text, sizeof target->text - 1);
    if (length < 0) return false;
    target->text[length] = '\0';
    return true;
}

bool path_read_text(const char *file, char *text, size_t capacity) {
    int descriptor = open(file, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return false;
    ssize_t length = read(descriptor, text, capacity - 1);
    close(descriptor);
    if (length < 0) return false;
    text[length] = '\0';
    return true;
}

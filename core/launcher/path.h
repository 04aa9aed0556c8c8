// File names as plain values, which need no freeing, and the few file operations that the launcher shares.
#pragma once

#include <limits.h>

#include "core/base/util.h"

typedef struct Path {
    char text[PATH_MAX];
} Path;

// Ends the process with a message if the result is too long.
Path path_format(const char *format, ...) PRINTF_LIKE(1);
// The folder `levels` above an absolute path.
Path path_up(const char *path, int levels);
const char *path_last_name(const char *path);
bool path_exists(const char *path);

// Reads what a symbolic link says. Returns false if `link` is not one.
bool path_read_link(const char *link, Path *target);
// Reads the start of a file into `text`, and ends it with a zero byte. Returns false if it cannot be read.
bool path_read_text(const char *file, char *text, size_t capacity);

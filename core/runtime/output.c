#include "core/runtime/output.h"

#include <errno.h>
#include <string.h>

#include "core/base/log.h"

FILE *output_open(const char *path, const char *what) {
    FILE *file = fopen(path, "we");
    if (file == NULL) refuse("cannot write the %s %s: %s", what, path, strerror(errno));
    return file;
}

void output_close(FILE *file, const char *path, const char *what) {
    bool has_failed = ferror(file) != 0;
    // The reason is long forgotten, so this gives closing something to write, and to fail on in the same way.
    if (has_failed) fputc('\n', file);
    errno = EIO;
    if (fclose(file) != 0 || has_failed) warn("cannot write the %s %s: %s", what, path, strerror(errno));
}

void output_print(const Text *text) {
    flockfile(stdout);
    vector_each(c, text) putchar_unlocked((unsigned char)*c < ' ' && *c != '\n' ? '?' : *c);
    fflush(stdout);
    funlockfile(stdout);
}

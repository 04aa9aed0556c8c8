#include "core/base/log.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define PRINT_MESSAGE(format)                \
    do {                                     \
        va_list arguments;                   \
        va_start(arguments, format);         \
        flockfile(stderr);                   \
        fputs("cupper: ", stderr);           \
        vfprintf(stderr, format, arguments); \
        fputc('\n', stderr);                 \
        funlockfile(stderr);                 \
        va_end(arguments);                   \
    } while (0)

void refuse(const char *format, ...) {
    PRINT_MESSAGE(format);
    fflush(stdout);
    _exit(1);
}

void fatal(const char *format, ...) {
    PRINT_MESSAGE(format);
    abort();
}

void warn(const char *format, ...) {
    PRINT_MESSAGE(format);
}

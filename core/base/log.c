#include "core/base/log.h"

#include <stdlib.h>
#include <unistd.h>

HostHooks host_hooks;

static void print_list(const char *format, va_list arguments) {
    (host_hooks.print != NULL ? host_hooks.print : vfprintf)(stderr, format, arguments);
}

static void print(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_list(format, arguments);
    va_end(arguments);
}

#define PRINT_MESSAGE(format)          \
    do {                               \
        va_list arguments;             \
        va_start(arguments, format);   \
        flockfile(stderr);             \
        print("cupper: ");             \
        print_list(format, arguments); \
        print("\n");                   \
        funlockfile(stderr);           \
        va_end(arguments);             \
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

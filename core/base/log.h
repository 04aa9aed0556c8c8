// The VM's own messages. They go to standard error and start with "cupper: ".
#pragma once

#include <stdarg.h>
#include <stdio.h>

#include "core/base/util.h"

// What a program that embeds the VM may pass to JNI_CreateJavaVM. Each may be NULL.
typedef struct HostHooks {
    int (*print)(FILE *stream, const char *format, va_list arguments); // Takes the messages below.
    void (*exit)(int status); // Is called when Java code ends the process.
    void (*abort)(void);      // Is called after the report of a crash.
} HostHooks;

extern HostHooks host_hooks INTERNAL;

// Reports a request that the VM cannot serve, such as a bad option, and exits with status 1.
_Noreturn void refuse(const char *format, ...) PRINTF_LIKE(1);

// Reports a fault in the VM itself, and aborts.
_Noreturn void fatal(const char *format, ...) PRINTF_LIKE(1);

void warn(const char *format, ...) PRINTF_LIKE(1);

// Checks an invariant, in every build.
#define CHECK(condition) \
    (likely(condition) ? (void)0 : fatal("%s:%d: broken invariant: %s", __FILE__, __LINE__, #condition))

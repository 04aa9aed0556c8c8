// The VM's own messages. They go to standard error and start with "cupper: ".
#pragma once

#include "core/base/util.h"

// Reports a request that the VM cannot serve, such as a bad option, and exits with status 1.
_Noreturn void refuse(const char *format, ...) PRINTF_LIKE(1);

// Reports a fault in the VM itself, and aborts.
_Noreturn void fatal(const char *format, ...) PRINTF_LIKE(1);

void warn(const char *format, ...) PRINTF_LIKE(1);

// Checks an invariant, in every build.
#define CHECK(condition) \
    (likely(condition) ? (void)0 : fatal("%s:%d: broken invariant: %s", __FILE__, __LINE__, #condition))

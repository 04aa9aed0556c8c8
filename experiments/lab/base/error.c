#include "experiments/lab/base/error.h"

#include <stdio.h>

bool lab_fail(GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    GError *failure = g_error_new_valist(g_quark_from_static_string("cupper-lab"), 0, format, arguments);
    va_end(arguments);
    g_propagate_error(error, failure);
    return false;
}

void lab_say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(stderr, "cupper-lab: %s\n", message);
}

// A function of the lab that can fail returns false or NULL and fills in a GError, whose message is
// ready to show to the user: it names the cause and, where there is one, the way out.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Sets `error` and returns false, so that a caller can write `return lab_fail(...)`.
bool lab_fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Tells the user, on the standard error stream, about something that is not a result.
void lab_say(const char *format, ...) G_GNUC_PRINTF(1, 2);

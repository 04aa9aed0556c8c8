#pragma once

#include <glib.h>

// Zeroed memory for a variable that is declared g_autofree or g_autoptr. clang's analyser does not follow
// those, and would report a leak if it saw the allocation.
void *memory_scoped(size_t count, size_t size);

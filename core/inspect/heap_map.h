// A picture of the heap's blocks, and of where the reachable objects lie in them.
#pragma once

#include "core/base/text.h"
#include "gc/pages.h"

enum { BLOCK_KIND_COUNT = BLOCK_CONDEMNED + 1 };

const char *block_kind_title(BlockKind kind);

// Appends a JSON array with [index, kind, cells] for each block in use. `cells` has a letter for each 256
// bytes: 'a' to 'e' for none to all of them reachable, or the capital if most of that is instances of the
// program's classes. Trailing 'a's are left off. It returns false, having done nothing, if that might take
// more than `room` bytes. The world is stopped.
bool heap_map_add(Text *out, size_t room);

#include "experiments/lab/base/memory.h"

void *memory_scoped(size_t count, size_t size) {
    return g_malloc0_n(count, size);
}

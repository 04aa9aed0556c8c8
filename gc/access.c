#include "gc/access.h"

#include <string.h>

void heap_copy(Ref holder, Ref *to, const Ref *from, size_t count) {
    if (count == 0) return;
    atomic_thread_fence(memory_order_release);
    // glibc moves aligned words whole, so a racing reader never sees half a reference.
    memmove(to, from, count * sizeof(Ref));
    if (holder == 0 || collector->barrier != BARRIER_CARD) return;
    uint8_t *first = card_of(heap_base, to);
    memset(first, CARD_DIRTY, (size_t)(card_of(heap_base, to + count - 1) - first) + 1);
}

// The card table as a remembered set. A card is a byte for 512 bytes of heap, which the barrier dirties
// whenever it stores a reference there.
#pragma once

#include "gc/access.h"
#include "gc/trace.h"

// Cleans the dirty cards of the marked objects in the mark-region and large object spaces, and visits the
// slots on them. The visitor may dirty a card again.
void cards_visit_dirty(Tracer *tracer);
// Cleans those cards without visiting.
void cards_clean_all(void);

// Dirties the card of a slot, unless the slot is a root.
ALWAYS_INLINE void cards_remember(const Ref *slot) {
    if ((size_t)((const char *)slot - heap_base) < heap_address_bytes) *card_of(heap_base, slot) = CARD_DIRTY;
}

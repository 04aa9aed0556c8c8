#include "gc/cards.h"

#include "gc/spaces/large.h"

enum { CARD_WORDS = (1 << CARD_SHIFT) / WORD_BYTES };
_Static_assert(CARD_WORDS == 64, "the mark bits of a card are one word");

// Visits the slots of one object that lie on the card.
static void visit_on_card(Tracer *tracer, Ref ref, Ref card) {
    const Class *class = class_of(ref);
    Ref *start = (Ref *)object_at(card);
    Ref *end = (Ref *)object_at(card + CARD_WORDS);
    if (class->shape == SHAPE_REFERENCE_ARRAY) {
        Ref *first = ARRAY_DATA(Ref, ref);
        end = MIN(end, first + array_length(ref));
        for (Ref *slot = MAX(start, first); slot < end; slot++) tracer->visit(tracer, slot);
        return;
    }
    for (uint32_t i = 0; i < class->reference_count; i++) {
        Ref *slot = object_field(ref, class->reference_offsets[i]);
        if (slot >= start && slot < end) tracer->visit(tracer, slot);
    }
    // An old Reference may itself be dead, and so must not be queued. Its referent just stays alive.
    if (class->shape >= SHAPE_SOFT) tracer->visit(tracer, object_field(ref, layout.reference_referent));
}

// The last object of the block that starts before the card, or 0.
static Ref object_before(Ref card) {
    while (card % BLOCK_WORDS != 0) {
        card -= CARD_WORDS;
        if (mark_bits[card / 64] != 0) return card + 63 - (Ref)__builtin_clzl(mark_bits[card / 64]);
    }
    return 0;
}

static void visit_card(Tracer *tracer, Ref card, Ref large_object) {
    uint64_t starts = large_object != 0 ? 0 : mark_bits[card / 64];
    Ref first = large_object != 0 ? large_object : object_before(card);
    if (first != 0) visit_on_card(tracer, first, card);
    for (; starts != 0; starts &= starts - 1) visit_on_card(tracer, card + (Ref)__builtin_ctzl(starts), card);
}

// The range is whole pages, so its cards can be tested eight at a time.
static void visit_range(Tracer *tracer, Ref start, size_t words, Ref large_object) {
    uint8_t *cards = card_of(heap_base, object_at(start));
    for (size_t group = 0; group < words / CARD_WORDS; group += 8) {
        uint64_t dirty = 0;
        memcpy(&dirty, cards + group, 8);
        if (dirty == 0) continue;
        memset(cards + group, CARD_CLEAN, 8);
        for (; dirty != 0 && tracer != NULL; dirty &= dirty - 1) {
            visit_card(tracer, start + (Ref)(group + (size_t)__builtin_ctzl(dirty) / 8) * CARD_WORDS,
                       large_object);
        }
    }
}

void cards_visit_dirty(Tracer *tracer) {
    vector_each(object, &large_objects) {
        if (!is_marked(object->ref) || class_of(object->ref)->shape == SHAPE_PRIMITIVE_ARRAY) continue;
        visit_range(tracer, object->ref, (size_t)object->pages * PAGE_WORDS, object->ref);
    }
    each_block(block, BLOCK_REGION) visit_range(tracer, block, BLOCK_WORDS, 0);
}

void cards_clean_all(void) {
    cards_visit_dirty(NULL);
}

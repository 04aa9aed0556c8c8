#include "gc/remembered.h"

#include "gc/spaces/large.h"
#include "threads/thread_list.h"

enum { CARD_WORDS = (1 << CARD_SHIFT) / WORD_BYTES, TASK_ENTRIES = 32 };
_Static_assert(CARD_WORDS == 64, "the mark bits of a card are one word");

// The low bits of an entry. The first two are as the barriers log them.
enum { ENTRY_FIELD, ENTRY_OBJECT, ENTRY_CARD, ENTRY_LARGE_CARD };
enum { ENTRY_TAG = 3 };

// What the collection in progress has taken out of the set.
static Log entries;

void remembered_start(void) {
    if (barrier_kind != BARRIER_CARD) barrier_logged_fields = pages_side_table(8 * sizeof(Ref));
}

// A card's entry has its first word, or else its large object and its number within that.
static uint64_t card_entry(Ref start, size_t card, bool is_large) {
    return is_large ? (uint64_t)start << 32 | card << 2 | ENTRY_LARGE_CARD
                    : (start + card * CARD_WORDS) << 2 | ENTRY_CARD;
}

// The range is whole pages, so its cards can be tested eight at a time.
static void clean_cards(Ref start, size_t words, bool is_old, bool is_large) {
    uint8_t *cards = card_of(heap_base, object_at(start));
    for (size_t group = 0; group < words / CARD_WORDS; group += 8) {
        uint64_t dirty = 0;
        memcpy(&dirty, cards + group, 8);
        if (dirty == 0) continue;
        memset(cards + group, CARD_CLEAN, 8);
        for (; dirty != 0 && is_old; dirty &= dirty - 1)
            vector_push(&entries, card_entry(start, group + (size_t)__builtin_ctzl(dirty) / 8, is_large));
    }
}

static void gather_cards(void) {
    vector_each(object, &large_objects) {
        if (object->has_references)
            clean_cards(object->ref, (size_t)object->pages * PAGE_WORDS, is_marked(object->ref), true);
    }
    for (Ref block = BLOCK_WORDS; block < blocks_end; block += BLOCK_WORDS) {
        if (block_kind(block) == BLOCK_REGION) clean_cards(block, BLOCK_WORDS, true, false);
        if (block_kind(block) >= BLOCK_BUMP)
            memset(card_of(heap_base, object_at(block)), CARD_CLEAN, BLOCK_WORDS / CARD_WORDS);
    }
}

static void gather(void) {
    entries.count = 0;
    if (barrier_kind == BARRIER_CARD) return gather_cards();
    for (Thread *thread = all_threads; thread != NULL; thread = thread->next) barrier_flush_log(thread);
    barrier_take_flushed(&entries);
}

// Has the barrier log the entry again. Every other bit in a field's byte is in the set too.
static void rearm(uint64_t entry) {
    if ((entry & ENTRY_TAG) == ENTRY_FIELD) store_relaxed(&barrier_logged_fields[entry / sizeof(Ref) / 8], 0);
    if ((entry & ENTRY_TAG) == ENTRY_OBJECT) remembered_watch((Ref)(entry >> 2));
}

ALWAYS_INLINE void visit(Tracer *tracer, Ref *slot) {
    if (block_kind(__atomic_load_n(slot, __ATOMIC_RELAXED)) >= BLOCK_LARGE) trace_visit(tracer, slot);
}

// Visits the slots of one object that lie from `start` up to `end`.
ALWAYS_INLINE void visit_part(Tracer *tracer, Ref ref, Ref *start, Ref *end) {
    const Class *class = class_of(ref);
    Ref *slots = (Ref *)object_at(ref);
    if (likely(class->is_mapped)) {
        for (uint64_t map = class->reference_map; map != 0; map &= map - 1) {
            Ref *slot = slots + __builtin_ctzl(map);
            if (slot >= start && slot < end) visit(tracer, slot);
        }
    } else if (class->shape == SHAPE_REFERENCE_ARRAY) {
        Ref *first = ARRAY_DATA(Ref, ref);
        end = MIN(end, first + array_length(ref));
        for (Ref *slot = MAX(start, first); slot < end; slot++) visit(tracer, slot);
    } else {
        // An old Reference may itself be dead, and so must not be queued. Its referent just stays alive.
        for (uint32_t i = 0; i < class->reference_count + (class->shape >= SHAPE_SOFT); i++) {
            Ref *slot = object_field(ref, i < class->reference_count ? class->reference_offsets[i]
                                                                     : layout.reference_referent);
            if (slot >= start && slot < end) visit(tracer, slot);
        }
    }
}

// Other workers may be promoting objects onto the card. They mark each only once it is whole.
static uint64_t starts_on(Ref card) {
    return __atomic_load_n(&mark_bits[card / 64], __ATOMIC_ACQUIRE);
}

// The last object of the block that starts before the card, or 0.
static Ref object_before(Ref card) {
    while (card % BLOCK_WORDS != 0) {
        card -= CARD_WORDS;
        uint64_t starts = starts_on(card);
        if (starts != 0) return card + 63 - (Ref)__builtin_clzl(starts);
    }
    return 0;
}

static void visit_card(Tracer *tracer, Ref card, Ref first, uint64_t starts) {
    Ref *start = (Ref *)object_at(card);
    Ref *end = (Ref *)object_at(card + CARD_WORDS);
    if (first != 0) visit_part(tracer, first, start, end);
    while (starts != 0) visit_part(tracer, next_marked(card, &starts), start, end);
}

// The word that an entry starts at.
static Ref entry_word(uint64_t entry) {
    switch (entry & ENTRY_TAG) {
    case ENTRY_FIELD: return (Ref)(entry / WORD_BYTES);
    case ENTRY_LARGE_CARD: return (Ref)(entry >> 32) + ((uint32_t)entry >> 2) * CARD_WORDS;
    default: return (Ref)(entry >> 2);
    }
}

static void prefetch_entry(uint64_t entry) {
    const char *start = (const char *)object_at(entry_word(entry));
    size_t bytes = (entry & ENTRY_TAG) >= ENTRY_CARD ? 1 << CARD_SHIFT : 1;
    for (size_t offset = 0; offset < bytes; offset += 64) __builtin_prefetch(start + offset);
}

static void visit_entry(Tracer *tracer, uint64_t entry) {
    Ref word = entry_word(entry);
    Ref *start = (Ref *)object_at(word);
    rearm(entry);
    switch (entry & ENTRY_TAG) {
    case ENTRY_FIELD: return visit(tracer, (Ref *)(heap_base + entry));
    case ENTRY_OBJECT: return visit_part(tracer, word, start, start + MAX_SMALL_OBJECT_BYTES / sizeof(Ref));
    case ENTRY_CARD: return visit_card(tracer, word, object_before(word), starts_on(word));
    default: return visit_card(tracer, word, (Ref)(entry >> 32), 0);
    }
}

static void visit_entries(Tracer *tracer, size_t task) {
    size_t ahead = barrier_kind == BARRIER_CARD ? 2 : TASK_ENTRIES;
    for (size_t i = task * TASK_ENTRIES; i < MIN((task + 1) * TASK_ENTRIES, entries.count); i++) {
        if (i + ahead < entries.count) prefetch_entry(entries.items[i + ahead]);
        visit_entry(tracer, entries.items[i]);
    }
}

size_t remembered_visit(Collection *collection, Tracer *tracer) {
    gather();
    collection->remembered = entries.count;
    trace_add_tasks(tracer, (entries.count + TASK_ENTRIES - 1) / TASK_ENTRIES, visit_entries);
    return entries.count * (barrier_kind == BARRIER_CARD ? 384 : 48);
}

void remembered_clear(void) {
    gather();
    vector_each(entry, &entries) rearm(*entry);
}

void remembered_refill(void) {
    each_tracer(tracer) {
        while (tracer->remembered.count > 0) {
            Ref *slot = vector_pop(&tracer->remembered);
            if (barrier_kind == BARRIER_CARD) {
                *card_of(heap_base, slot) = CARD_DIRTY;
            } else {
                barrier_log_field(slot);
            }
        }
    }
}

bool remembered_is_old(Ref ref) {
    return block_kind(ref) <= BLOCK_LARGE && is_marked(ref);
}

bool remembered_holds(Ref holder, const Ref *slot) {
    if (barrier_kind == BARRIER_CARD) return *card_of(heap_base, slot) == CARD_DIRTY;
    return is_field_logged(heap_base, slot) ||
           (barrier_kind == BARRIER_OBJECT && !is_watched(heap_base, holder));
}

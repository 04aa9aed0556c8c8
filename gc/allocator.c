#include "gc/allocator.h"

#include "core/base/log.h"
#include "core/base/options.h"
#include "gc/access.h"
#include "gc/pages.h"

uint8_t size_class_of_words[MAX_SMALL_OBJECT_BYTES / WORD_BYTES + 1];
uint16_t size_class_words[SIZE_CLASS_COUNT];

// Sizes are exact up to 16 words. Above that each is an eighth larger than the last, and is then stretched
// to the largest of which as many cells fit in a block.
void size_classes_start(void) {
    enum { LARGEST = MAX_SMALL_OBJECT_BYTES / WORD_BYTES };
    uint32_t words = 0;
    for (uint8_t size_class = 0; words < LARGEST; size_class++) {
        uint32_t cell =
            words < 16 ? words + 1 : BLOCK_WORDS / (BLOCK_WORDS / MIN(words + words / 8, LARGEST));
        CHECK(size_class < SIZE_CLASS_COUNT);
        size_class_words[size_class] = (uint16_t)cell;
        while (words < cell) size_class_of_words[++words] = size_class;
    }
}

Ref allocator_call(Allocator *allocator, uint32_t words) {
    return options.stress_gc != 0 ? 0 : collector->allocate(allocator, words * WORD_BYTES);
}

size_t allocator_unspent(const Allocator *allocator) {
    size_t words = allocator->bump.limit - allocator->bump.cursor;
    for (size_t size_class = 0; size_class < SIZE_CLASS_COUNT; size_class++) {
        for (Ref cell = allocator->free_cells[size_class]; cell != 0; cell = *(Ref *)object_at(cell)) {
            words += size_class_words[size_class];
        }
    }
    return words * WORD_BYTES;
}

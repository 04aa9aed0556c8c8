// The allocation fast paths, one for each kind of allocator. Each returns zeroed memory, or 0 when the
// allocator must be refilled.
#pragma once

#include "core/model/collector.h"

// The size class for each size in words, and the cell size in words of each class.
extern uint8_t size_class_of_words[MAX_SMALL_OBJECT_BYTES / WORD_BYTES + 1] INTERNAL;
extern uint16_t size_class_words[SIZE_CLASS_COUNT] INTERNAL;

void size_classes_start(void);

Ref allocator_call(Allocator *allocator, uint32_t words) INTERNAL;

ALWAYS_INLINE Ref buffer_take(Buffer *buffer, uint32_t words) {
    Ref start = buffer->cursor;
    if (unlikely(words > buffer->limit - start)) return 0;
    buffer->cursor = start + words;
    __builtin_assume(start != 0);
    return start;
}

// `kind` is a constant wherever a handler inlines this. The caller must write the object's class, which
// overwrites the link of a free cell.
ALWAYS_INLINE Ref allocator_take(AllocatorKind kind, Allocator *allocator, char *heap, uint32_t words) {
    if (kind == ALLOCATOR_CALL) return allocator_call(allocator, words);
    if (kind == ALLOCATOR_BUMP) return buffer_take(&allocator->bump, words);
    Ref *list = &allocator->free_cells[size_class_of_words[words]];
    Ref cell = *list;
    if (likely(cell != 0)) *list = *(Ref *)object_in(heap, cell);
    return cell;
}

// The bytes that the allocator has not handed out.
size_t allocator_unspent(const Allocator *allocator);

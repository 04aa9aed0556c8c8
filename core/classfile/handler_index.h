// Finding the exception handlers that may cover an instruction, without reading all of a method's.
#pragma once

#include "core/base/memory.h"
#include "core/classfile/classfile.h"

// Places in the exception table, in its order.
typedef struct HandlerList {
    uint16_t *numbers;
    uint32_t count;
} HandlerList;

// For each stretch of the code, the handlers whose ranges reach into it.
typedef struct HandlerIndex {
    HandlerList *stretches; // NULL if there are no handlers.
} HandlerIndex;

enum { HANDLER_STRETCH_BYTES = 512 };

HandlerIndex handler_index_build(const CodeInfo *code, Arena *arena);

// All the handlers that cover `bci`, and perhaps others.
ALWAYS_INLINE HandlerList handlers_near(HandlerIndex index, uint32_t bci) {
    return index.stretches != NULL ? index.stretches[bci / HANDLER_STRETCH_BYTES] : (HandlerList){0};
}

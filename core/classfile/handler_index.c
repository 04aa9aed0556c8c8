#include "core/classfile/handler_index.h"

// Counts the handlers of each stretch, and lists them too where there is a place for that.
static void enter_handlers(const CodeInfo *code, HandlerList *stretches) {
    for (uint32_t number = 0; number < code->handler_count; number++) {
        HandlerInfo handler = classfile_handler(code, number);
        uint32_t end = MIN(handler.end, code->length);
        for (uint32_t i = handler.start / HANDLER_STRETCH_BYTES; i * HANDLER_STRETCH_BYTES < end; i++) {
            if (stretches[i].numbers != NULL) stretches[i].numbers[stretches[i].count] = (uint16_t)number;
            stretches[i].count++;
        }
    }
}

HandlerIndex handler_index_build(const CodeInfo *code, Arena *arena) {
    if (code->handler_count == 0) return (HandlerIndex){0};
    uint32_t count = code->length / HANDLER_STRETCH_BYTES + 1;
    HandlerList *stretches = ARENA_NEW(arena, HandlerList, count);
    enter_handlers(code, stretches);
    for (uint32_t i = 0; i < count; i++)
        stretches[i] = (HandlerList){ARENA_NEW(arena, uint16_t, stretches[i].count), 0};
    enter_handlers(code, stretches);
    return (HandlerIndex){stretches};
}

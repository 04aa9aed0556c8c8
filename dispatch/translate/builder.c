#include "dispatch/translate/builder.h"

#include <string.h>

#include "core/model/frame.h"
#include "dispatch/heads.h"

// Most instructions are no longer than this, and clearing a fixed size is quicker.
enum { SPARE_WORDS = 4 };

Builder builder_begin(uint32_t slot_count) {
    Builder builder = {.slot_count = slot_count, .map_words = (slot_count + 31) / 32};
    vector_reserve(&builder.words, 56);
    vector_reserve(&builder.opcodes, 56);
    return builder;
}

#define COPY(vector, source, length) \
    for (size_t i = 0; i < (length); i++) vector_push(vector, (source)[i])

// An instruction's operands are in place before its opcode says so, and so are read after it.
Builder builder_copy(const Code *code) {
    Builder builder = builder_begin(code->slot_count);
    COPY(&builder.opcodes, (_Atomic uint16_t *)code->opcodes, code->length);
    COPY(&builder.words, (_Atomic uint64_t *)code->instructions, code->length);
    COPY(&builder.sites, code->sites, code->site_count);
    COPY(&builder.maps, code->maps, (size_t)((const uint32_t *)code->catches - code->maps));
    COPY(&builder.catches, code->catches, code->catch_count);
    return builder;
}

void *builder_add(Builder *builder, uint32_t opcode, size_t bytes) {
    size_t words = align_up(bytes, sizeof(uint64_t)) / sizeof(uint64_t);
    vector_reserve(&builder->words, words + SPARE_WORDS);
    vector_reserve(&builder->opcodes, words + SPARE_WORDS);
    builder->newest = (uint32_t)builder->words.count;
    uint64_t *instruction = &builder->words.items[builder->newest];
    uint16_t *opcodes = &builder->opcodes.items[builder->newest];
    builder->opcodes.count = builder->words.count += words;
    if (likely(words <= SPARE_WORDS)) {
        memset(instruction, 0, SPARE_WORDS * sizeof *instruction);
        memset(opcodes, 0, SPARE_WORDS * sizeof *opcodes);
    } else {
        memset(instruction, 0, words * sizeof *instruction);
        memset(opcodes, 0, words * sizeof *opcodes);
    }
    *opcodes = (uint16_t)opcode;
    return instruction;
}

uint16_t *builder_add_call(Builder *builder, uint32_t opcode, uint32_t argument_count) {
    Call *op = builder_add(builder, opcode, call_bytes(argument_count));
    op->frame = (uint16_t)(builder->slot_count + HEADER_SLOTS);
    // An intrinsic gives a result even for a void method.
    *builder_call_result(builder) = (uint16_t)(builder->slot_count - 1);
    if (argument_count <= MAX_FIXED_ARITY) return op->arguments;
    op->arguments[0] = (uint16_t)argument_count;
    return op->arguments + 1;
}

uint16_t *builder_call_result(const Builder *builder) {
    return call_result((const Instruction *)&builder->words.items[builder->words.count]);
}

void builder_add_constant(Builder *builder, uint16_t dst, uint64_t bits) {
    if (bits <= UINT32_MAX) {
        *ADD(builder, OP_constant, Constant) = (Constant){.dst = dst, .bits = (uint32_t)bits};
    } else {
        *ADD(builder, OP_wide_constant, WideConstant) = (WideConstant){.dst = dst, .bits = bits};
    }
}

static bool is_read(const Move *moves, uint32_t count, uint16_t slot) {
    while (count-- > 0) {
        if (moves[count].src == slot) return true;
    }
    return false;
}

// Finds an order in which no move overwrites a slot that is still needed. Where they form a cycle, one value
// waits in the scratch slot. There are at most half as many again as there were.
static uint32_t order_moves(Move *pending, uint32_t count, uint16_t scratch, Move *ordered) {
    uint32_t made = 0;
    while (count > 0) {
        uint32_t count_before = count;
        for (uint32_t i = count; i-- > 0;) {
            if (is_read(pending, count, pending[i].dst)) continue;
            ordered[made++] = pending[i];
            pending[i] = pending[--count];
        }
        if (count < count_before) continue;
        ordered[made++] = (Move){scratch, pending[0].dst};
        for (uint32_t i = 0; i < count; i++) {
            if (pending[i].src == ordered[made - 1].src) pending[i].src = scratch;
        }
    }
    return made;
}

void builder_add_moves(Builder *builder, Move *moves, uint32_t count) {
    if (count == 1) *ADD(builder, OP_move, Unary) = (Unary){.dst = moves->dst, .src = moves->src};
    if (count <= 1) return;
    Moves *op = builder_add(builder, OP_moves, offsetof(Moves, moves) + 2 * sizeof(Move) * count);
    op->count = order_moves(moves, count, (uint16_t)(builder->slot_count - 1), op->moves);
    size_t bytes = align_up(offsetof(Moves, moves) + op->count * sizeof(Move), sizeof(Instruction));
    builder->opcodes.count = builder->words.count = builder->newest + bytes / sizeof(Instruction);
}

// Neighbouring sites often have the same map, and then share it.
static void share_newest_map(Builder *builder) {
    if (builder->sites.count < 2) return;
    Site *site = &builder->sites.items[builder->sites.count - 1];
    const uint32_t *maps = builder->maps.items;
    if (memcmp(maps + site->map, maps + site[-1].map, builder->map_words * sizeof(uint32_t)) != 0) return;
    builder->maps.count = site->map;
    site->map = site[-1].map;
}

uint32_t *builder_add_site(Builder *builder, uint32_t bci) {
    share_newest_map(builder);
    vector_push(&builder->sites,
                (Site){(uint32_t)builder->words.count, (uint32_t)builder->maps.count, {bci}});
    vector_reserve(&builder->maps, builder->map_words);
    uint32_t *map = &builder->maps.items[builder->maps.count];
    builder->maps.count += builder->map_words;
    return memset(map, 0, builder->map_words * sizeof(uint32_t));
}

static void *append(char **cursor, const void *items, size_t bytes) {
    void *start = *cursor;
    if (bytes > 0) memcpy(start, items, bytes);
    *cursor += bytes;
    return start;
}

#define BYTES_OF(vector) ((vector).count * sizeof *(vector).items)
#define APPEND(cursor, vector) append(cursor, (vector).items, BYTES_OF(vector))

size_t builder_code_bytes(const Builder *builder) {
    return sizeof(Code) + BYTES_OF(builder->words) + BYTES_OF(builder->states) + BYTES_OF(builder->values) +
           BYTES_OF(builder->sites) + BYTES_OF(builder->maps) + BYTES_OF(builder->catches) +
           BYTES_OF(builder->opcodes);
}

Code *builder_finish(Builder *builder, Method *method, void *memory) {
    Code *code = memory;
    char *cursor = (char *)code->instructions;
    APPEND(&cursor, builder->words);
    if (builder->states.count > 0) code->states = APPEND(&cursor, builder->states);
    code->values = APPEND(&cursor, builder->values);
    code->sites = APPEND(&cursor, builder->sites);
    code->maps = APPEND(&cursor, builder->maps);
    code->catches = APPEND(&cursor, builder->catches);
    code->opcodes = APPEND(&cursor, builder->opcodes);
    code->method = method;
    code->notes = builder->notes;
    code->site_count = (uint32_t)builder->sites.count;
    code->catch_count = (uint32_t)builder->catches.count;
    code->slot_count = builder->slot_count;
    code->length = (uint32_t)builder->words.count;
    heads_set_all(code);
    return code;
}

void builder_free(Builder *builder) {
    vector_free(&builder->words);
    vector_free(&builder->sites);
    vector_free(&builder->maps);
    vector_free(&builder->catches);
    vector_free(&builder->opcodes);
    vector_free(&builder->states);
    vector_free(&builder->values);
}

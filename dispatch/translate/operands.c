#include "dispatch/translate/operands.h"

#include <string.h>

void operands_enter_block(Translator *t, const Block *block) {
    t->block = block;
    t->result_operand = 0;
    flow_copy_kinds(&t->flow, &t->kinds, &block->entry);
    for (uint32_t depth = 0; depth < t->kinds.depth; depth++)
        t->operands[depth] = (Operand){.slot = home_slot(t, depth)};
}

static bool is_in(const Operand *value, uint16_t slot) {
    return !value->is_constant && value->slot == slot;
}

static bool is_used(const Translator *t, uint16_t slot, uint32_t depth) {
    while (depth-- > 0) {
        if (is_in(&t->operands[depth], slot)) return true;
    }
    return false;
}

// A temporary that none of the lowest `depth` operands is in: the home of `preferred` if possible.
static uint16_t free_temporary(const Translator *t, uint32_t preferred, uint32_t depth) {
    uint16_t slot = home_slot(t, preferred);
    for (uint32_t other = 0; is_used(t, slot, depth); other++) slot = home_slot(t, other);
    return slot;
}

static void add_copy(Translator *t, uint16_t dst, Operand value) {
    if (value.is_constant) return builder_add_constant(&t->builder, dst, value.bits);
    builder_add_moves(&t->builder, &(Move){dst, value.slot}, 1);
}

static void move_to_temporary(Translator *t, uint32_t depth) {
    uint16_t slot = free_temporary(t, depth, t->kinds.depth);
    add_copy(t, slot, t->operands[depth]);
    t->operands[depth] = (Operand){.slot = slot};
}

uint16_t operand_slot(Translator *t, uint32_t from_top) {
    if (operand(t, from_top)->is_constant) move_to_temporary(t, t->kinds.depth - 1 - from_top);
    return operand(t, from_top)->slot;
}

// An instruction reads all its operands before it writes its result, so the result may take their place.
void operands_define(Translator *t, uint32_t pops, uint16_t *dst) {
    uint32_t depth = t->kinds.depth - pops;
    *dst = free_temporary(t, depth, depth);
    t->operands[depth] = (Operand){.slot = *dst};
    t->result_operand = builder_offset(&t->builder, dst);
    t->result_word = t->builder.newest;
}

void operands_push_constant(Translator *t, uint64_t bits) {
    t->operands[t->kinds.depth] = (Operand){.is_constant = true, .bits = bits};
}

void operands_load(Translator *t, uint32_t local) {
    t->operands[t->kinds.depth] = (Operand){.slot = t->local_slots[local]};
}

void operands_vacate(Translator *t, uint16_t slot, uint32_t depth) {
    while (depth-- > 0) {
        if (is_in(&t->operands[depth], slot)) move_to_temporary(t, depth);
    }
}

// Makes the newest instruction write to `slot`, if it is what computed `value`.
static bool redirect_result(Translator *t, Operand value, uint16_t slot) {
    if (!t->folding || t->result_operand == 0 || t->result_word != t->builder.newest) return false;
    uint16_t *dst = builder_operand(&t->builder, t->result_operand);
    if (!is_in(&value, *dst)) return false;
    for (uint32_t depth = 0; depth < t->kinds.depth; depth++) {
        if (is_in(&t->operands[depth], *dst)) t->operands[depth].slot = slot;
    }
    *dst = slot;
    t->result_operand = 0;
    return true;
}

void operands_store(Translator *t, uint32_t local) {
    uint16_t slot = t->local_slots[local];
    // A long makes the next local unusable, and so drops it from the reference maps.
    if (t->kinds.stack[t->kinds.depth - 1] == KIND_WIDE)
        operands_vacate(t, t->local_slots[local + 1], t->kinds.depth - 1);
    if (is_in(operand(t, 0), slot)) return;
    operands_vacate(t, slot, t->kinds.depth - 1);
    if (!redirect_result(t, *operand(t, 0), slot)) add_copy(t, slot, *operand(t, 0));
}

void operands_shuffle(Translator *t) {
    Shuffle shuffle = flow_shuffle(&t->kinds, t->instruction.code);
    Operand taken[4];
    Operand *first = &t->operands[t->kinds.depth - shuffle.pops];
    memcpy(taken, first, shuffle.pops * sizeof(Operand));
    for (uint32_t i = 0; i < shuffle.pushes; i++) first[i] = taken[shuffle.sources[i]];
}

static bool is_home(const Translator *t, uint32_t depth) {
    return is_in(&t->operands[depth], home_slot(t, depth));
}

void operands_settle(Translator *t, uint32_t keep) {
    uint32_t count = t->kinds.depth - keep;
    uint32_t away = 0;
    for (uint32_t depth = 0; depth < count; depth++) away += !is_home(t, depth);
    if (away == 0) return;
    for (uint32_t depth = count; depth < t->kinds.depth; depth++) {
        const Operand *kept = &t->operands[depth];
        bool in_the_way =
            !kept->is_constant && kept->slot >= home_slot(t, 0) && kept->slot < home_slot(t, count);
        if (in_the_way) count = t->kinds.depth;
    }
    uint32_t move_count = 0;
    for (uint32_t depth = 0; depth < count; depth++) {
        if (t->operands[depth].is_constant || is_home(t, depth)) continue;
        t->moves[move_count++] = (Move){home_slot(t, depth), t->operands[depth].slot};
    }
    builder_add_moves(&t->builder, t->moves, move_count);
    for (uint32_t depth = 0; depth < count; depth++) {
        if (t->operands[depth].is_constant) add_copy(t, home_slot(t, depth), t->operands[depth]);
        t->operands[depth] = (Operand){.slot = home_slot(t, depth)};
    }
}

void operands_add_site(Translator *t) {
    uint32_t *map = builder_add_site(&t->builder, t->instruction.bci);
    for (uint32_t local = 0; local < t->flow.code.max_locals; local++) {
        if (t->kinds.locals[local] == KIND_REFERENCE) map_add(map, t->local_slots[local]);
    }
    for (uint32_t depth = 0; depth < t->kinds.depth; depth++) {
        const Operand *value = &t->operands[depth];
        if (t->kinds.stack[depth] == KIND_REFERENCE && !value->is_constant) map_add(map, value->slot);
    }
}

// The operand stack, as the translator sees it while it walks a block.
//
// A frame's slots are the arguments, the other locals, and then temporaries. Between blocks, the value at
// depth d is in its home, the d-th temporary. Within a block it may be anywhere, and that is all that
// folding is: a load only notes that the value is in the local, and a constant that it is a constant; a
// shuffle only reorders the notes; and a store tells the instruction before it to write to the local.
// The `plain` level sends every value home after every bytecode.
#pragma once

#include "dispatch/translate/builder.h"
#include "dispatch/translate/flow.h"

typedef struct Operand {
    bool is_constant;
    uint16_t slot;
    uint64_t bits;
} Operand;

// A branch distance that can be filled in only when its target has been emitted.
typedef struct Jump {
    uint32_t operand;
    uint32_t from_word;
    const Block *target;
} Jump;

typedef struct Translator {
    Method *method;
    Flow flow;
    Builder builder;
    bool folding;
    bool counting;         // Calls and rounds of loops, to find hot code.
    bool profiling;        // Branches and receivers too, for the optimiser.
    uint16_t *local_slots; // By local. Arguments take one slot each, so the second halves of longs move up.
    VECTOR(Jump) jumps;

    const Block *block;
    const Block *next_block; // The one that will be emitted after it, or NULL.
    Decoded instruction;
    FrameKinds kinds; // As they are before `instruction`, like `operands`.
    Operand *operands;
    Move *moves;             // Room for one for each operand.
    bool inverting;          // `block` is the test at the top of a loop, being copied to its bottom.
    uint32_t result_operand; // Where the newest instruction names its result, if a store may redirect it.
    uint32_t result_word;
} Translator;

// Operands are counted from the top of the stack, which is 0.
ALWAYS_INLINE Operand *operand(const Translator *t, uint32_t from_top) {
    return &t->operands[t->kinds.depth - 1 - from_top];
}

ALWAYS_INLINE uint16_t home_slot(const Translator *t, uint32_t depth) {
    return (uint16_t)(t->flow.code.max_locals + depth);
}

// The last slot of the frame, which holds no value for longer than one bytecode.
ALWAYS_INLINE uint16_t scratch_slot(const Translator *t) {
    return (uint16_t)(t->builder.slot_count - 1);
}

void operands_enter_block(Translator *t, const Block *block);
// The slot of an operand. If it is a constant, this first adds an instruction that loads it.
uint16_t operand_slot(Translator *t, uint32_t from_top);
// Chooses the slot for the result that replaces the top `pops` operands, and writes it to `dst`, which is
// in the newest instruction. Any site for that instruction must have been added.
void operands_define(Translator *t, uint32_t pops, uint16_t *dst);

void operands_push_constant(Translator *t, uint64_t bits);
void operands_load(Translator *t, uint32_t local);
void operands_store(Translator *t, uint32_t local);
// Moves out of a local the operands that are still in it, before it is written.
void operands_vacate(Translator *t, uint16_t slot, uint32_t depth);
void operands_shuffle(Translator *t);
// Sends home all operands but the top `keep`. Those may move too, but stay valid.
void operands_settle(Translator *t, uint32_t keep);

// Makes the newest instruction a site, with the references that the locals and operands hold now.
void operands_add_site(Translator *t);

// Reading instructions back, for the passes that work on translated code.
#pragma once

#include "dispatch/ops/formats.h"
#include "dispatch/ops/opcodes.h"

typedef enum Family : uint8_t {
#define F(handler, ...) FAMILY_##handler,
    FAMILIES(F)
#undef F
} Family;

typedef struct FamilyInfo {
    uint8_t writes;
    uint8_t reads;
    uint8_t dereferences; // Counted from 1 among those read; 0 for none.
    uint16_t effects;
} FamilyInfo;

enum { MOST_PARTS = 4 };

typedef struct OpInfo {
    const char *name;
    Opcode parts[MOST_PARTS]; // Of a superinstruction, which has none of the rest. Unused ones are 0.
    Family family;
    uint8_t words;      // Without any list at its end.
    uint8_t variant[3]; // The handler's constant arguments, where they are numbers.
    uint8_t variant_count;
} OpInfo;

extern const FamilyInfo family_info[] INTERNAL;
extern const OpInfo op_info[OPCODE_COUNT] INTERNAL;

// An entry of `Code.opcodes` is 0 inside an instruction. At its start it is the opcode, never that of a
// superinstruction, and these.
enum {
    OPCODE_MASK = (1 << 12) - 1,
    OPCODE_IN_BOUNDS = 1 << 12, // The optimiser has proved that of its index, and that the array is not null.
    OPCODE_STARTS_BYTECODE = 1 << 13, // At the `plain` level, it is the first instruction of a bytecode.
    OPCODE_NOT_NULL = 1 << 14,        // The optimiser has proved that of the object that it works on.
    OPCODE_UNRESOLVED = 1 << 15,      // The opcode is only one of the right layout.
};

_Static_assert((uint32_t)OPCODE_COUNT <= (uint32_t)OPCODE_MASK, "an opcode leaves room for the flags");

ALWAYS_INLINE const FamilyInfo *op_family(Opcode opcode) {
    return &family_info[op_info[opcode].family];
}

ALWAYS_INLINE bool op_has(Opcode opcode, uint32_t effects) {
    return (op_family(opcode)->effects & effects) != 0;
}

// The last constant argument: a Storage, a PollKind or an arity, as the family has it.
ALWAYS_INLINE uint32_t op_last_variant(Opcode opcode) {
    return op_info[opcode].variant[op_info[opcode].variant_count - 1];
}

ALWAYS_INLINE Storage op_storage(Opcode opcode) {
    return op_last_variant(opcode);
}

bool op_is_volatile(Opcode opcode);
// Whether the family has a variant for each PollKind.
bool op_can_poll(Opcode opcode);
Opcode op_without_poll(Opcode opcode);

// One instruction in its code.
typedef struct Op {
    Opcode opcode;
    uint16_t flags;
    uint32_t word;
    uint32_t next; // The word after it.
    const void *at;
    const uint16_t *result; // NULL if it writes no slot. `moves` has neither this nor reads.
    const uint16_t *reads;
    uint32_t read_count;
} Op;

// Without the flags. Another thread may be resolving the instruction.
ALWAYS_INLINE Opcode opcode_at(const Code *code, uint32_t word) {
    return __atomic_load_n(&code->opcodes[word], __ATOMIC_RELAXED) & OPCODE_MASK;
}

Op op_at(const Code *code, uint32_t word);
// NULL if the instruction is not a site.
const Site *op_site(const Code *code, const Op *op);

// The distances of a branch or a switch, the default first.
uint32_t op_target_count(const Op *op);
const int32_t *op_distance(const Op *op, uint32_t index);

ALWAYS_INLINE uint32_t op_target(const Op *op, uint32_t index) {
    return op->word + (uint32_t)(*op_distance(op, index) / (int32_t)sizeof(Instruction));
}

// Appends an instruction's name and slots.
void op_print(Text *text, const Op *op);

// An x86-64 instruction taken apart, so that it can be put together again with other registers and constants.
// Only the encoding is known here. What instructions mean is the C compiler's business.
#pragma once

#include "core/base/util.h"

// clang-format off
enum : uint8_t {
    RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15,
    XMM0,
};
// clang-format on

enum : uint8_t {
    REGISTER_COUNT = XMM0 + 16,
    // The `reg` field of some opcodes is no register, but a further digit of the opcode.
    DIGIT = REGISTER_COUNT,
    NO_REGISTER = DIGIT + 8,
};
typedef uint8_t Register;

// What is no register is in no set.
typedef uint32_t RegisterSet;
#define ONLY(reg) ((RegisterSet)(UINT64_C(1) << (reg) % 64))

typedef enum Form : uint8_t {
    FORM_PLAIN,
    FORM_IN_OPCODE, // `base` is added to the opcode.
    FORM_DIRECT,    // A ModRM byte for `reg` and the register `base`.
    FORM_MEMORY,    // A ModRM byte for `reg` and base + (index << scale) + displacement.
    FORM_GLOBAL,    // A ModRM byte for `reg` and a 32-bit distance from the end of the instruction.
    FORM_JUMP,      // Only such a distance.
} Form;

typedef struct X86 {
    uint8_t prefixes[2]; // 0 for none.
    uint8_t escape;      // 0, or 0x0F before the opcode.
    uint8_t opcode;
    Form form;
    Register reg, base, index;
    uint8_t scale;
    uint8_t immediate_bytes;
    bool is_wide;   // REX.W
    bool has_bytes; // It names a byte register, which means another one unless there is a REX prefix.
    int32_t displacement;
    int64_t immediate;
} X86;

// The room that encoding one needs, which is more than it takes.
enum { X86_ROOM = 24 };

// Writes the shortest encoding, and returns its end. A distance is left for the caller: it ends just before
// the immediate.
uint8_t *x86_encode(uint8_t *at, const X86 *instruction);
// Whether it writes an immediate of four bytes as one.
bool x86_has_short_immediate(const X86 *instruction);

// The few instructions that the JIT writes itself, to move values about and to jump.
enum { X86_STORE = 0x89, X86_LOAD = 0x8B, X86_LEA = 0x8D, X86_SET = 0xB8, X86_CALL = 0xE8, X86_JUMP = 0xE9 };

ALWAYS_INLINE bool x86_is_indirect_call(const X86 *x) {
    return x->escape == 0 && x->opcode == 0xFF && x->reg == DIGIT + 2;
}

// See `cpu_is_patched`. It has the form of a jump.
enum { X86_IDLE_JUMP = 0xA9 };

// Whether an instruction without an escape is arithmetic or a shift that writes to its `base`.
ALWAYS_INLINE bool x86_is_update(const X86 *x) {
    if (x->opcode == 0x81 || x->opcode == 0x83) return x->reg != DIGIT + 7;
    return (x->opcode < 0x38 && x->opcode % 8 == 1) || x->opcode == 0xC1;
}

ALWAYS_INLINE bool is_xmm(Register reg) {
    return reg >= XMM0;
}

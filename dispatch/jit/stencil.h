// Stencils: the machine code of the handlers, as the build extracts it for the JIT to copy and patch.
//
// Registers are holes too. A stencil was compiled with its operands and its result in the registers below,
// and each copy has those replaced by the ones that the values are really in.
#pragma once

#include "dispatch/jit/x86.h"
#include "dispatch/ops/decode.h"

enum { MOST_OPERANDS = 4 };

// The registers of the tail-call engine, so that control can pass between it and compiled code by a jump.
// Compiled code needs no program counter, and uses that register for values.
#define PC_REGISTER R12
#define FRAME_REGISTER R13
// Registers that mean the same in every stencil: those, the stack pointer, and scratch registers, some of
// which instructions use without naming them.
#define FIXED_REGISTERS \
    (ONLY(RAX) | ONLY(RCX) | ONLY(RDX) | ONLY(RSP) | ONLY(R13) | ONLY(R14) | ONLY(R15) | 0xFU << XMM0)

// A stencil has one of each pair, for each operand and for the result.
static const Register operand_registers[MOST_OPERANDS][2] = {
    {RBX, XMM0 + 8}, {RBP, XMM0 + 9}, {R12, R12}, {R8, R8}};
static const Register result_registers[2] = {R9, XMM0 + 10};

// An opcode has a stencil for each combination of these that makes sense for it.
enum {
    STENCIL_NOT_NULL = 1,  // The object that it works on is known not to be null.
    STENCIL_FLOATING = 2,  // The value that it loads or stores is in a floating-point register.
    STENCIL_IN_BOUNDS = 4, // The array that it works on is not null, and the index is within it.
    STENCIL_VARIANTS = 8,
};

// Where a jump goes, if not to another part of the stencil.
enum {
    EXIT_ONWARD = UINT8_MAX - 5, // To the next instruction.
    EXIT_TAKEN,                  // To the target of the branch.
    EXIT_SLOWLY,                 // It has changed nothing, and needs a slow path.
    EXIT_ELSEWHERE,              // To the instruction in PC_REGISTER.
    EXIT_CALLING,                // To the compiled method in RAX, whose frame is ready.
    EXIT_RETURNING,              // To the caller, with any result in RAX.
};

// An operand of the instruction being compiled, times a factor, to add to a displacement or an immediate.
typedef struct Hole {
    int8_t factor; // 0 if there is no hole.
    uint8_t offset;
    uint8_t bytes; // 0 for the address of the instruction itself.
    bool is_signed;
} Hole;

// One machine instruction of a stencil.
typedef struct Part {
    X86 x86;
    Hole displacement;
    Hole immediate;
    uint16_t symbol;      // In `stencil_symbols`, for a global or a call; 0 for none.
    uint8_t target;       // Of a jump.
    uint8_t fault_target; // Where to go if it faults, plus one; or 0.
    bool is_target;
} Part;

typedef enum ResultKind : uint8_t { RESULT_NONE, RESULT_BITS, RESULT_DOUBLE, RESULT_FLOAT } ResultKind;

typedef struct Stencil {
    const Part *parts; // NULL if there is no such stencil.
    uint8_t part_count;
    uint8_t usual_count; // The parts after these are for rare cases.
    uint8_t exits;       // A bit for each, from EXIT_ONWARD up.
    ResultKind result;
    Register operands[MOST_OPERANDS]; // NO_REGISTER for one that it does not look at.
    uint8_t may_share;                // A bit for each operand whose register can be the result's too.
    bool changes_operands;            // For a while, so no two may be in one register.
    RegisterSet temporaries;          // Other registers that it writes, and that any free ones can stand for,
    RegisterSet clobbered;            // and those that must stay as they are named.
} Stencil;

// A stencil calls a C function through a stub like this, which aligns the stack and preserves every register
// but the result's. So it does not matter which registers hold slots, or what the function's convention is.
#define PRESERVING_STUB(stub, function)                                                                    \
    __asm__(".pushsection .text\n" stub ":\n"                                                              \
            ".irp reg, rbp, rcx, rdx, rsi, rdi, r8, r9, r10, r11; push %\\reg; .endr\n"                    \
            "mov %rsp, %rbp; sub $128, %rsp; and $-16, %rsp\n"                                             \
            ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15; movsd %xmm\\n, 8 * \\n(%rsp); " \
            ".endr\n"                                                                                      \
            "call " function "\n"                                                                          \
            ".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15; movsd 8 * \\n(%rsp), %xmm\\n; " \
            ".endr\n"                                                                                      \
            "mov %rbp, %rsp\n"                                                                             \
            ".irp reg, r11, r10, r9, r8, rdi, rsi, rdx, rcx, rbp; pop %\\reg; .endr\n"                     \
            "ret; .popsection")

extern const Stencil stencils[OPCODE_COUNT][STENCIL_VARIANTS] INTERNAL;
extern const void *const stencil_symbols[] INTERNAL;

ALWAYS_INLINE bool stencil_exits(const Stencil *stencil, uint32_t exit) {
    return (stencil->exits >> (exit - EXIT_ONWARD) & 1) != 0;
}

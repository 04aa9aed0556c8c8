#include "dispatch/jit/x86.h"

#include <string.h>

enum { REX = 0x40, NEEDS_SIB = RSP, NEEDS_DISPLACEMENT = RBP };

static uint32_t low_bits(Register reg) {
    return reg & 7;
}

static uint32_t high_bit(Register reg) {
    return reg < REGISTER_COUNT && (reg & 8) != 0;
}

static bool is_byte(int64_t value) {
    return value == (int8_t)value;
}

static uint8_t *put_address(uint8_t *at, const X86 *x) {
    bool has_base = x->base != NO_REGISTER;
    bool has_sib = x->index != NO_REGISTER || !has_base || low_bits(x->base) == NEEDS_SIB;
    uint32_t mode = !has_base || (x->displacement == 0 && low_bits(x->base) != NEEDS_DISPLACEMENT) ? 0
                    : is_byte(x->displacement)                                                     ? 1
                                                                                                   : 2;
    uint32_t base = has_base ? low_bits(x->base) : NEEDS_DISPLACEMENT;
    *at++ = (uint8_t)(mode << 6 | low_bits(x->reg) << 3 | (has_sib ? NEEDS_SIB : base));
    if (has_sib)
        *at++ =
            (uint8_t)(x->scale << 6 | (x->index != NO_REGISTER ? low_bits(x->index) : NEEDS_SIB) << 3 | base);
    memcpy(at, &x->displacement, sizeof x->displacement);
    return at + (mode == 1 ? 1 : mode == 2 || !has_base ? 4 : 0);
}

// Arithmetic has a second opcode for that.
bool x86_has_short_immediate(const X86 *x) {
    return x->immediate_bytes == 4 && x->escape == 0 && (x->opcode == 0x81 || x->opcode == 0x69) &&
           is_byte((int32_t)x->immediate);
}

// A move into a register has an encoding for each size too.
static void shorten(X86 *x) {
    if (x->escape != 0) return;
    if (x86_has_short_immediate(x)) {
        x->opcode += 2;
        x->immediate_bytes = 1;
    } else if (x->opcode == X86_SET && x->is_wide && x->immediate == (uint32_t)x->immediate) {
        x->is_wide = false;
        x->immediate_bytes = 4;
    } else if (x->opcode == X86_SET && x->is_wide && x->immediate == (int32_t)x->immediate) {
        *x = (X86){.opcode = 0xC7,
                   .form = FORM_DIRECT,
                   .reg = DIGIT,
                   .base = x->base,
                   .index = NO_REGISTER,
                   .immediate_bytes = 4,
                   .is_wide = true,
                   .immediate = x->immediate};
    }
}

uint8_t *x86_encode(uint8_t *at, const X86 *instruction) {
    X86 x = *instruction;
    if (x.immediate_bytes != 0) shorten(&x);
    for (size_t i = 0; i < COUNT_OF(x.prefixes) && x.prefixes[i] != 0; i++) *at++ = x.prefixes[i];
    uint32_t rex =
        (uint32_t)x.is_wide << 3 | high_bit(x.reg) << 2 | high_bit(x.index) << 1 | high_bit(x.base);
    if (rex != 0 || x.has_bytes) *at++ = (uint8_t)(REX | rex);
    if (x.escape != 0) *at++ = x.escape;
    *at++ = (uint8_t)(x.opcode + (x.form == FORM_IN_OPCODE ? low_bits(x.base) : 0));
    if (x.form == FORM_DIRECT) *at++ = (uint8_t)(3 << 6 | low_bits(x.reg) << 3 | low_bits(x.base));
    if (x.form == FORM_MEMORY) at = put_address(at, &x);
    if (x.form == FORM_GLOBAL) *at++ = (uint8_t)(low_bits(x.reg) << 3 | NEEDS_DISPLACEMENT);
    if (x.form == FORM_GLOBAL || x.form == FORM_JUMP)
        at = (uint8_t *)memset(at, 0, sizeof(int32_t)) + sizeof(int32_t);
    memcpy(at, &x.immediate, sizeof x.immediate);
    return at + x.immediate_bytes;
}

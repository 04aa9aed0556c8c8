// The compiler does not know that a hole is a constant, so it loads each into a register and computes with it
// there. This does what it would have done had it known. What is left unused is removed afterwards.

#include <string.h>

#include "dispatch/jit/extractor/extractor.h"

enum {
    X86_ADD = 0x01,
    X86_OR = 0x09,
    X86_AND = 0x21,
    X86_XOR = 0x31,
    X86_COMPARE = 0x39,
    X86_WITH_IMMEDIATE = 0x81
};

// What a register holds, as a sum: some multiple of each register, a constant, and a hole.
typedef struct Sum {
    bool is_known;
    int8_t factors[XMM0];
    int64_t constant;
    Hole hole;
    bool is_low_half; // Only the register's low 32 bits are known to be that.
} Sum;

typedef struct Knowledge {
    Sum sums[XMM0];
} Knowledge;

static Sum sum_in(const Knowledge *known, Register reg) {
    Sum sum = {.is_known = reg < XMM0 || reg == NO_REGISTER};
    if (reg < XMM0) sum.factors[reg] = 1;
    return reg < XMM0 && known->sums[reg].is_known ? known->sums[reg] : sum;
}

static Sum add_times(Sum sum, Sum more, int factor) {
    sum.is_known &= more.is_known && !more.is_low_half && !sum.is_low_half &&
                    (sum.hole.factor == 0 || more.hole.factor == 0) &&
                    abs(more.hole.factor * factor) <= INT8_MAX;
    for (size_t i = 0; i < XMM0; i++) {
        sum.is_known &= sum.factors[i] + more.factors[i] * factor <= 8;
        sum.factors[i] = (int8_t)(sum.factors[i] + more.factors[i] * factor);
    }
    sum.constant += more.constant * factor;
    if (more.hole.factor != 0)
        sum.hole = (Hole){(int8_t)(more.hole.factor * factor), more.hole.offset, more.hole.bytes,
                          more.hole.is_signed};
    return sum;
}

static bool is_constant(Sum sum) {
    static const int8_t none[XMM0];
    return sum.is_known && memcmp(sum.factors, none, sizeof none) == 0;
}

// An offset or a class is below 2^31, and the JIT checks that the sum still is.
static bool fits_32_bits(Sum sum) {
    return sum.constant == (int32_t)sum.constant &&
           (sum.hole.factor == 0 || (sum.hole.bytes != 0 && sum.hole.bytes <= 4));
}

static Sum address_of(const Knowledge *known, const Part *part) {
    Sum sum = {.is_known = true, .constant = part->x86.displacement, .hole = part->displacement};
    return add_times(add_times(sum, sum_in(known, part->x86.base), 1), sum_in(known, part->x86.index),
                     1 << part->x86.scale);
}

static bool set_address(Part *part, Sum sum) {
    X86 x = part->x86;
    x.base = x.index = NO_REGISTER;
    x.scale = 0;
    for (int turn = 0; turn < 2; turn++) {
        for (Register reg = RAX; reg < XMM0; reg++) {
            int factor = (uint8_t)sum.factors[reg];
            if (factor == 0 || (factor == 1) != turn) continue;
            if ((factor & (factor - 1)) != 0 ||
                (x.index != NO_REGISTER && (factor > 1 || x.base != NO_REGISTER)))
                return false;
            *(factor == 1 && x.base == NO_REGISTER ? &x.base : &x.index) = reg;
            if (factor > 1) x.scale = (uint8_t)__builtin_ctz((unsigned)factor);
        }
    }
    if (!sum.is_known || !fits_32_bits(sum)) return false;
    x.displacement = (int32_t)sum.constant;
    part->x86 = x;
    part->displacement = sum.hole;
    return true;
}

// If the whole address cannot be written as one, then perhaps that with only its base or its index replaced.
static void fold_address(const Knowledge *known, Part *part) {
    const Register kept[] = {NO_REGISTER, part->x86.index, part->x86.base};
    for (size_t i = 0; i < COUNT_OF(kept); i++) {
        Knowledge less = *known;
        if (kept[i] != NO_REGISTER) less.sums[kept[i]].is_known = false;
        if (set_address(part, address_of(&less, part))) return;
    }
}

// A hole comes extended as its type wants, so extending it again in that way changes nothing.
static Sum extended(const X86 *x, Sum sum, uint32_t bytes, bool is_signed) {
    sum.is_low_half = sum.hole.is_signed && !x->is_wide;
    bool is_bare = is_constant(sum) && sum.constant == 0 && sum.hole.factor == 1 && sum.hole.bytes != 0;
    bool keeps = sum.hole.is_signed == is_signed ? sum.hole.bytes <= bytes
                                                 : !sum.hole.is_signed && sum.hole.bytes < bytes;
    return is_bare && keeps ? sum : (Sum){0};
}

// What a step leaves in the one register that it writes.
static Sum result_of(const Knowledge *known, const Part *part) {
    const X86 *x = &part->x86;
    Sum immediate = {.is_known = true, .constant = x->immediate, .hole = part->immediate};
    Sum base = sum_in(known, x->form == FORM_PLAIN ? RAX : x->base);
    if (is_opcode(x, X86_SET) && x->is_wide) return immediate;
    if (is_opcode(x, X86_LEA) && x->is_wide && x->form == FORM_MEMORY) return address_of(known, part);
    if (x->form == FORM_MEMORY || x->form == FORM_GLOBAL || x->prefixes[0] != 0) return (Sum){0};
    if (x->escape != 0)
        return x->opcode == 0xB7 || x->opcode == 0xBF ? extended(x, base, 2, x->opcode == 0xBF) : (Sum){0};
    switch (x->opcode) {
    case 0x63: return extended(x, base, 4, true);
    case 0x98: return extended(x, base, x->is_wide ? 4 : 2, true);
    case X86_STORE:
        return x->is_wide ? sum_in(known, x->reg)
                          : extended(x, sum_in(known, x->reg), 4, sum_in(known, x->reg).hole.is_signed);
    case X86_ADD: return x->is_wide ? add_times(base, sum_in(known, x->reg), 1) : (Sum){0};
    case 0x05:
    case 0x81:
    case 0x83:
        return x->is_wide && (x->reg == DIGIT || x->opcode == 0x05) ? add_times(base, immediate, 1)
                                                                    : (Sum){0};
    case 0xC1:
        return x->is_wide && x->reg == DIGIT + 4 && x->immediate <= 3 && part->immediate.factor == 0
                   ? add_times((Sum){.is_known = true}, base, 1 << x->immediate)
                   : (Sum){0};
    default: return (Sum){0};
    }
}

static void use_immediate(Part *part, uint8_t opcode, Register reg, Sum value, uint8_t bytes) {
    part->x86.opcode = opcode;
    part->x86.escape = 0;
    part->x86.reg = reg;
    part->x86.immediate_bytes = bytes;
    part->x86.immediate = value.constant;
    part->immediate = value.hole;
}

// A 64-bit instruction extends its immediate by sign.
static bool can_be_immediate(const X86 *x, Sum value) {
    return is_constant(value) && fits_32_bits(value) &&
           !(x->is_wide && (value.is_low_half || (value.hole.bytes == 4 && !value.hole.is_signed)));
}

// A constant can only be the second operand of a comparison, so the jump after it must test the other way
// round.
static void turn_comparison(const Knowledge *known, Draft *draft, int index) {
    static const uint8_t mirrors[16] = {
        [2] = 7, [3] = 6, [4] = 4, [5] = 5, [6] = 3, [7] = 2, [12] = 15, [13] = 14, [14] = 13, [15] = 12};
    X86 *x = &draft->steps[index].part.x86;
    int next[2];
    if (!is_opcode(x, X86_COMPARE) || x->form != FORM_DIRECT ||
        !can_be_immediate(x, sum_in(known, x->base)) || step_successors(draft, index, next) != 1)
        return;
    X86 *jump = &draft->steps[next[0]].part.x86;
    if (jump->form != FORM_JUMP || jump->escape == 0 || mirrors[jump->opcode & 15] == 0 ||
        draft_ways_into(draft, next[0]) > 1 || draft_is_live_after(draft, next[0], FLAGS))
        return;
    jump->opcode = 0x80 | mirrors[jump->opcode & 15];
    Register constant = x->base;
    x->base = x->reg;
    x->reg = constant;
}

static void fold_operand(const Knowledge *known, Step *step, bool may_lose_flags) {
    Part *part = &step->part;
    X86 *x = &part->x86;
    if (x->prefixes[0] != 0 || x->form == FORM_PLAIN || x->form == FORM_JUMP || x->form == FORM_IN_OPCODE)
        return;
    Sum reg = sum_in(known, x->reg);
    Sum base = x->form == FORM_DIRECT ? sum_in(known, x->base) : (Sum){0};
    bool is_arithmetic = x->escape == 0 && x->opcode < 0x40 && x->opcode % 8 == 1;
    bool commutes = is_arithmetic && (x->opcode == X86_ADD || x->opcode == X86_OR || x->opcode == X86_AND ||
                                      x->opcode == X86_XOR);
    bool multiplies = x->escape != 0 && x->opcode == 0xAF;
    if (is_arithmetic && can_be_immediate(x, reg)) {
        use_immediate(part, X86_WITH_IMMEDIATE, DIGIT + x->opcode / 8, reg, 4);
    } else if (is_arithmetic && x->opcode == X86_ADD && may_lose_flags && can_be_immediate(x, base)) {
        *x = (X86){.opcode = X86_LEA,
                   .form = FORM_MEMORY,
                   .reg = x->base,
                   .base = x->reg,
                   .index = NO_REGISTER,
                   .is_wide = x->is_wide,
                   .displacement = (int32_t)base.constant};
        part->displacement = base.hole;
    } else if (commutes && can_be_immediate(x, base)) {
        step[-1].part.x86 = *x;
        step[-1].part.x86.opcode = X86_STORE;
        step[-1].is_removed = false;
        use_immediate(part, X86_WITH_IMMEDIATE, DIGIT + x->opcode / 8, base, 4);
    } else if (is_opcode(x, X86_STORE) && x->form != FORM_DIRECT && can_be_immediate(x, reg)) {
        use_immediate(part, 0xC7, DIGIT, reg, 4);
    } else if (multiplies && can_be_immediate(x, reg)) {
        use_immediate(part, 0x69, x->reg, reg, 4);
    } else if (multiplies && can_be_immediate(x, base)) {
        x->base = x->reg;
        use_immediate(part, 0x69, x->reg, base, 4);
    } else if (is_opcode(x, 0xD3) && is_constant(sum_in(known, RCX))) {
        x->has_bytes = false;
        use_immediate(part, 0xC1, x->reg, sum_in(known, RCX), 1);
    }
}

static void forget(Knowledge *known, RegisterSet written) {
    for (Register reg = RAX; reg < XMM0; reg++) {
        Sum *sum = &known->sums[reg];
        for (Register used = RAX; used < XMM0; used++)
            sum->is_known &= (written & ONLY(used)) == 0 || (used != reg && sum->factors[used] == 0);
    }
}

static void fold_step(Draft *draft, int index, Knowledge *known) {
    Step *step = &draft->steps[index];
    RegisterSet written = step_effects(step).writes & ~FLAGS;
    Sum result = result_of(known, &step->part);
    Register destination = written == 0 ? NO_REGISTER : (Register)__builtin_ctz(written);
    bool keeps_flags = (step_effects(step).writes & FLAGS) == 0 || !draft_is_live_after(draft, index, FLAGS);
    if (is_constant(result) && keeps_flags) {
        bool is_wide = step->part.x86.is_wide && !result.is_low_half;
        step->part = (Part){
            .x86 = {.form = FORM_IN_OPCODE, .base = destination, .index = NO_REGISTER, .is_wide = is_wide}};
        use_immediate(&step->part, X86_SET, NO_REGISTER, result, is_wide ? 8 : 4);
    } else {
        if (step->part.x86.form == FORM_MEMORY) fold_address(known, &step->part);
        turn_comparison(known, draft, index);
        fold_operand(known, step, keeps_flags);
    }
    forget(known, is_call(&step->part.x86) ? UINT32_MAX : written);
    if (destination < XMM0 && result.is_known && result.factors[destination] == 0)
        known->sums[destination] = result;
}

// What is known is carried along each path for as long as no other joins it.
static void fold_from(Draft *draft, int index, Knowledge known, bool *done) {
    if (index >= draft->count || done[index]) return;
    done[index] = true;
    if (draft_ways_into(draft, index) > 1) known = (Knowledge){0};
    int successors[2];
    int count = step_successors(draft, index, successors);
    fold_step(draft, index, &known);
    while (count-- > 0) fold_from(draft, successors[count], known, done);
}

void draft_fold(Draft *draft) {
    int first = 0;
    while (draft->steps[first].is_removed) first++;
    fold_from(draft, first, (Knowledge){0}, (bool[MOST_STEPS]){0});
}

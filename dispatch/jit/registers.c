#include "dispatch/jit/registers.h"

#include "core/base/bit_set.h"
#include "core/base/log.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name to declare.
#define each_register(reg, set)                                                                          \
    for (RegisterSet left = (set), reg = 0; left != 0 && (reg = (RegisterSet)__builtin_ctz(left), true); \
         left &= left - 1)
// NOLINTEND(bugprone-macro-parentheses)

enum { MOVE_TO_XMM = 0x6E, MOVE_FROM_XMM = 0x7E, MOVE_XMM = 0x28 };

static X86 with_xmm(uint8_t opcode, Register xmm, bool is_wide) {
    return (X86){.prefixes = {opcode == MOVE_XMM ? 0 : 0x66},
                 .escape = 0x0F,
                 .opcode = opcode,
                 .reg = xmm,
                 .is_wide = is_wide};
}

static void add_direct(Assembler *assembler, X86 instruction, Register base) {
    instruction.form = FORM_DIRECT;
    instruction.base = base;
    instruction.index = NO_REGISTER;
    assembler_add(assembler, &instruction);
}

static void access_frame(Assembler *assembler, Register reg, uint32_t index, bool stores) {
    X86 instruction = {.opcode = stores ? X86_STORE : X86_LOAD, .reg = reg, .is_wide = true};
    if (is_xmm(reg)) instruction = with_xmm(stores ? MOVE_FROM_XMM : MOVE_TO_XMM, reg, true);
    instruction.form = FORM_MEMORY;
    instruction.base = FRAME_REGISTER;
    instruction.index = NO_REGISTER;
    instruction.displacement = (int32_t)(index * sizeof(Slot));
    assembler_add(assembler, &instruction);
}

// Between any two registers. A float that leaves its kind of register is cleared above.
static void copy(Assembler *assembler, Register to, Register from, bool is_float) {
    if (to == from) return;
    if (is_xmm(to))
        return add_direct(assembler, with_xmm(is_xmm(from) ? MOVE_XMM : MOVE_TO_XMM, to, !is_xmm(from)),
                          from);
    add_direct(assembler,
               is_xmm(from) ? with_xmm(MOVE_FROM_XMM, from, !is_float)
                            : (X86){.opcode = X86_STORE, .reg = from, .is_wide = true},
               to);
}

static bool has(RegisterSet set, Register reg) {
    return (set & ONLY(reg)) != 0;
}

static void store(Assembler *assembler, const Cache *cache, Register reg, uint32_t index) {
    if (has(cache->floats, reg)) copy(assembler, RAX, reg, true);
    access_frame(assembler, has(cache->floats, reg) ? RAX : reg, index, true);
}

static void forget(Cache *cache, Register reg) {
    cache->occupied &= ~ONLY(reg);
    cache->dirty &= ~ONLY(reg);
    cache->floats &= ~ONLY(reg);
}

Register cache_find(const Cache *cache, uint16_t slot) {
    each_register(reg, cache->occupied) {
        if (cache->slots[reg] == slot) return (Register)reg;
    }
    return NO_REGISTER;
}

void cache_retain(Cache *cache, const uint64_t *live) {
    each_register(reg, cache->occupied) {
        if (!set_has(live, cache->slots[reg])) forget(cache, (Register)reg);
    }
}

void cache_bind(Cache *cache, Register reg, uint16_t slot) {
    Register old = cache_find(cache, slot);
    if (old != NO_REGISTER) forget(cache, old);
    forget(cache, reg);
    cache->occupied |= ONLY(reg);
    cache->slots[reg] = slot;
}

static void write_back(Assembler *assembler, Cache *cache, Register reg) {
    if (has(cache->dirty, reg)) store(assembler, cache, reg, cache->slots[reg]);
    cache->dirty &= ~ONLY(reg);
}

void cache_write_back(Assembler *assembler, Cache *cache, const uint64_t *set) {
    each_register(reg, cache->dirty) {
        if (set == NULL || set_has(set, cache->slots[reg])) write_back(assembler, cache, (Register)reg);
    }
}

static void relocate(Assembler *assembler, Cache *cache, Register to, Register from) {
    bool is_dirty = has(cache->dirty, from);
    bool is_float = has(cache->floats, from);
    copy(assembler, to, from, is_float);
    cache_bind(cache, to, cache->slots[from]);
    if (is_dirty) cache->dirty |= ONLY(to);
    if (is_float && is_xmm(to)) cache->floats |= ONLY(to);
}

static Register lock(Registers *registers, Register reg) {
    registers->locked |= ONLY(reg);
    registers->last_use[reg] = ++registers->clock;
    return reg;
}

// The one that has gone unused for longest, sparing those that the loop wants.
static Register choose_victim(const Registers *registers, RegisterSet candidates) {
    CHECK(candidates != 0);
    Register victim = NO_REGISTER;
    each_register(reg,
                  (candidates & ~registers->reserved) != 0 ? candidates & ~registers->reserved : candidates) {
        if (victim == NO_REGISTER || registers->last_use[reg] < registers->last_use[victim])
            victim = (Register)reg;
    }
    return victim;
}

Register registers_take(Registers *registers, bool is_floating, Register wanted) {
    Cache *cache = &registers->cache;
    RegisterSet candidates = (is_floating ? FLOATING_REGISTERS : GENERAL_REGISTERS) & ~registers->locked;
    RegisterSet empty = candidates & ~cache->occupied;
    if (has(empty, wanted)) return lock(registers, wanted);
    if ((empty & ~registers->reserved) != 0) empty &= ~registers->reserved;
    Register reg = empty != 0 ? (Register)__builtin_ctz(empty) : choose_victim(registers, candidates);
    write_back(registers->assembler, cache, reg);
    forget(cache, reg);
    return lock(registers, reg);
}

Register registers_duplicate(Registers *registers, Register from) {
    Register reg = registers_take(registers, is_xmm(from), RAX);
    copy(registers->assembler, reg, from, false);
    return reg;
}

Register registers_load(Registers *registers, uint16_t slot, bool is_floating) {
    Register old = cache_find(&registers->cache, slot);
    if (old != NO_REGISTER && is_xmm(old) == is_floating) return lock(registers, old);
    Register reg = registers_take(registers, is_floating, registers->homes[slot]);
    if (old != NO_REGISTER) {
        relocate(registers->assembler, &registers->cache, reg, old);
    } else {
        access_frame(registers->assembler, reg, slot, false);
        cache_bind(&registers->cache, reg, slot);
    }
    return reg;
}

void registers_vacate(Registers *registers, RegisterSet set) {
    registers->locked |= set;
    each_register(reg, set & registers->cache.occupied) {
        RegisterSet empty = GENERAL_REGISTERS & ~registers->locked & ~registers->cache.occupied;
        if (empty != 0 && has(registers->cache.dirty, (Register)reg))
            relocate(registers->assembler, &registers->cache, (Register)__builtin_ctz(empty), (Register)reg);
        write_back(registers->assembler, &registers->cache, (Register)reg);
        forget(&registers->cache, (Register)reg);
    }
}

void registers_define(Registers *registers, Register reg, uint16_t slot, bool is_float) {
    cache_bind(&registers->cache, reg, slot);
    registers->cache.dirty |= ONLY(reg);
    if (is_float) registers->cache.floats |= ONLY(reg);
}

void registers_move(Registers *registers, uint16_t dst, uint16_t src, bool dies) {
    Cache *cache = &registers->cache;
    Register from = cache_find(cache, src);
    Register old = cache_find(cache, dst);
    if (src == dst) return;
    if (old != NO_REGISTER) forget(cache, old);
    bool is_float = from != NO_REGISTER && has(cache->floats, from);
    registers->locked = from != NO_REGISTER ? ONLY(from) : 0;
    Register reg =
        dies && from != NO_REGISTER
            ? from
            : registers_take(registers, from != NO_REGISTER && is_xmm(from), registers->homes[dst]);
    if (from != NO_REGISTER) {
        copy(registers->assembler, reg, from, is_float);
    } else {
        access_frame(registers->assembler, reg, src, false);
    }
    registers_define(registers, reg, dst, is_float);
}

void registers_store(Registers *registers, uint16_t slot, uint32_t index) {
    Register reg = cache_find(&registers->cache, slot);
    if (reg == NO_REGISTER) access_frame(registers->assembler, RAX, slot, false);
    store(registers->assembler, &registers->cache, reg == NO_REGISTER ? RAX : reg, index);
}

// Moves that form a cycle are broken by sending one slot through the frame.
static void move_registers(Assembler *assembler, Cache *from, const Cache *to) {
    for (bool any_left = true; any_left;) {
        Register blocked = NO_REGISTER;
        bool has_moved = false;
        each_register(reg, from->occupied) {
            Register target = cache_find(to, from->slots[reg]);
            if (target == reg) continue;
            if (has(from->occupied, target)) {
                blocked = (Register)reg;
            } else {
                relocate(assembler, from, target, (Register)reg);
                has_moved = true;
            }
        }
        any_left = blocked != NO_REGISTER;
        if (!any_left || has_moved) continue;
        write_back(assembler, from, blocked);
        forget(from, blocked);
    }
}

void cache_convert(Assembler *assembler, Cache from, const Cache *to, const uint64_t *live) {
    cache_retain(&from, live);
    each_register(reg, from.occupied) {
        Register target = cache_find(to, from.slots[reg]);
        // A float that must lose its mark goes by way of the frame too.
        bool stays = target != NO_REGISTER &&
                     (!has(from.floats, (Register)reg) || !is_xmm(target) || has(to->floats, target));
        if (!stays || !has(to->dirty, target)) write_back(assembler, &from, (Register)reg);
        if (!stays) forget(&from, (Register)reg);
    }
    move_registers(assembler, &from, to);
    each_register(reg, to->occupied & ~from.occupied)
        access_frame(assembler, (Register)reg, to->slots[reg], false);
}

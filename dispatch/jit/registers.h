// Keeping slots in registers.
//
// Compiled code has the very frames that the interpreter has, and registers are only a cache of their slots.
// Wherever anything else could look at the frame, the dirty ones are written back first. So the collector,
// stack walks and deoptimisation know nothing of compiled code.
#pragma once

#include "dispatch/jit/assembler.h"
#include "dispatch/jit/stencil.h"

#define GENERAL_REGISTERS (~FIXED_REGISTERS & (ONLY(XMM0) - 1))
#define FLOATING_REGISTERS (~FIXED_REGISTERS & ~(ONLY(XMM0) - 1))

// What the registers hold at one point in the code. A slot is in at most one.
typedef struct Cache {
    RegisterSet occupied;
    RegisterSet dirty;  // The slot in the frame is out of date.
    RegisterSet floats; // It holds a float, and the bits above that are not cleared as a slot's are.
    uint16_t slots[REGISTER_COUNT];
} Cache;

typedef struct Registers {
    Assembler *assembler;
    Cache cache;
    RegisterSet locked;   // The instruction being compiled needs them.
    RegisterSet reserved; // The present loop would like them for certain slots,
    Register *homes;      // which are, by slot, these. RAX stands for none.
    uint32_t clock;
    uint32_t last_use[REGISTER_COUNT];
} Registers;

// NO_REGISTER if the slot is in none.
Register cache_find(const Cache *cache, uint16_t slot);
// Forgets the slots that are not in the set.
void cache_retain(Cache *cache, const uint64_t *live);
// Notes that the register has the slot's value. It is not yet dirty.
void cache_bind(Cache *cache, Register reg, uint16_t slot);

// The rest may add code. Registers that are returned are locked.

// An empty register of one kind. It is `wanted` if that is free.
Register registers_take(Registers *registers, bool is_floating, Register wanted);
// Brings a slot into a register of one kind.
Register registers_load(Registers *registers, uint16_t slot, bool is_floating);
// A register that holds the same as another, and stands for no slot.
Register registers_duplicate(Registers *registers, Register from);
// Empties and locks these very registers.
void registers_vacate(Registers *registers, RegisterSet set);
// Notes that the register has a new value for the slot.
void registers_define(Registers *registers, Register reg, uint16_t slot, bool is_float);
// Copies one slot to another. The source may be forgotten if it `dies`.
void registers_move(Registers *registers, uint16_t dst, uint16_t src, bool dies);
// Copies a slot's value into the frame at any index, which may be beyond its end.
void registers_store(Registers *registers, uint16_t slot, uint32_t index);

// Writes back the dirty slots of a cache that are in the set, or all if that is NULL.
void cache_write_back(Assembler *assembler, Cache *cache, const uint64_t *set);
// Goes from one cache to another, for the slots that are live.
void cache_convert(Assembler *assembler, Cache from, const Cache *to, const uint64_t *live);

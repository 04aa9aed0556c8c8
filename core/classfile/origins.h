// Finds which instruction produced each value on the operand stack, for messages about null (JEP 358).
#pragma once

#include "core/classfile/bytecode.h"

enum { ORIGIN_UNKNOWN = -1 };

// A zeroed Origins is ready for `origins_trace`.
typedef struct Origins {
    Arena arena;
    const ConstantPool *pool;
    CodeInfo code;
    struct OriginState *states; // One for each bytecode index.
    bool reached_more;
} Origins;

// Follows a verified or trusted method as far as is needed to reach `goal`.
void origins_trace(Origins *origins, const ConstantPool *pool, CodeInfo code, uint32_t goal);
void origins_free(Origins *origins);

// The index of the instruction that produced the value `depth` values below the top of the stack at
// `bci`. It is ORIGIN_UNKNOWN if different paths bring different ones.
int32_t origins_of(const Origins *origins, uint32_t bci, uint32_t depth);

// Whether a local may no longer hold, at `bci`, what it held on entry.
bool origins_local_changed(const Origins *origins, uint32_t bci, uint32_t local);

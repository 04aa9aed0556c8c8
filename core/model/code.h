// A translated method, as stack walks and the collector see it. dispatch/ops/formats.h has the layout of
// the instructions themselves.
//
// A method's baseline code is its first translation, which follows the bytecode and can run all of it. At
// the `inline` level a hot method also gets optimised code, which has its callees in it and leaves out what
// has never happened. When that does happen, its frame is turned back into baseline frames.
#pragma once

#include "core/model/class.h"

// Code is a sequence of 8-byte words. Each instruction starts with a head, which the engine in use turns
// into a handler, and goes on with its operands.
struct Instruction {
    _Atomic uintptr_t head;
};

// An instruction that can poll, call or throw: one at which its frame may be looked at.
typedef struct Site {
    uint32_t end; // The word after the instruction.
    uint32_t map; // Where in `maps` its reference map starts: a bit for each slot, as it stands on entry.
    union {
        uint32_t bci;   // In baseline code.
        uint32_t state; // In optimised code: the innermost of the frames that it stands for.
    };
} Site;

// What to put in one slot of a baseline frame, to rebuild that frame from an optimised one.
typedef struct SavedValue {
    uint16_t slot;
    enum : uint16_t { SAVED_IN_SLOT, SAVED_NUMBER, SAVED_IN_ROOT } kind;
    union {
        uint16_t source; // A slot of the optimised frame.
        uint64_t bits;
        const Ref *root;
    };
} SavedValue;

#define NO_CALLER UINT32_MAX

// A baseline frame that an optimised one stands for. Slots without a saved value are never read again.
typedef struct FrameState {
    const Code *baseline;
    uint32_t word;   // The instruction that it is at.
    uint32_t caller; // The state of the frame that it was inlined into.
    uint32_t first_value;
    uint16_t value_count;
    uint16_t offset; // How far above the optimised frame it would start.
    uint16_t bci;    // That of `word`.
    bool catches;    // It or a caller's state has an exception handler here.
} FrameState;

// An exception handler, over one run of instructions.
typedef struct Catch {
    uint32_t start;
    uint32_t end;
    uint32_t target;
    uint16_t class_index; // In the method's constant pool; 0 catches everything.
    uint16_t slot;        // Where the handler expects the exception.
} Catch;

struct Code {
    Code *older;
    Method *method;
    uint16_t *opcodes; // For each word that starts an instruction; see dispatch/ops/decode.h.
    const Site *sites; // In the order of their instructions.
    const uint32_t *maps;
    const Catch *catches;     // In the order in which they are tried.
    const FrameState *states; // These two only in optimised code.
    const SavedValue *values;
    struct Version *version;         // What the optimiser keeps for code that it made,
    struct History *_Atomic history; // and for baseline code that it has looked at.
    struct MachineCode *machine;     // What the JIT made of it, or NULL.
    const void *machine_entry;       // Where compiled code calls that.
    const struct Notes *notes;       // NULL unless the method is traced or listed.
    uint32_t site_count;
    uint32_t catch_count;
    uint32_t slot_count;  // The frame's size, without its header.
    uint32_t length : 31; // In words.
    bool runs_once : 1;   // It is outside its loader's arena, and is freed when it has run.
    Instruction instructions[];
};

// The translation of `method` that `pc` points into.
const Code *code_containing(const Method *method, const Instruction *pc);
// The site of the instruction that `pc` points at or into.
const Site *code_site(const Code *code, const Instruction *pc);
// NULL if the method has not been translated.
Code *code_baseline(const Method *method);

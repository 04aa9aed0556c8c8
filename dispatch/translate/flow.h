// A method's basic blocks, and the kinds of value in its locals and on its operand stack.
//
// Boot classes are not verified and old class files have no stack maps, so the translator runs this cheap
// flow of its own. It takes the code to be valid. Subroutines (jsr and ret) are copied for each chain of
// calls that reaches them, so that a slot holds one kind of value at any instruction.
#pragma once

#include "core/classfile/bytecode.h"
#include "core/classfile/handler_index.h"
#include "core/model/class.h"

typedef uint16_t Kind;
enum {
    KIND_UNUSABLE, // Never set, or set differently on two paths.
    KIND_WORD,     // An int or a float.
    KIND_WIDE,     // A long or a double.
    KIND_REFERENCE,
    KIND_RETURN, // Plus the number of the call, a return address.
};

// Locals are indexed as the bytecode does. The stack is counted in values: a long is one.
typedef struct FrameKinds {
    Kind *locals;
    Kind *stack;
    uint32_t depth;
} FrameKinds;

typedef struct Block {
    uint32_t bci;
    uint32_t end;
    uint32_t call; // The subroutine call that this copy runs in; 0 for none.
    FrameKinds entry;
    struct Block *other_copy;
    struct Block *next_queued;
    bool queued;

    uint32_t last_bci; // That of its last instruction, if the method has more than one block.

    // From loops.c.
    bool repeats_test; // It ends in a jump back to a loop's test, of which it gets a copy instead.
    bool starts_loop;
    bool is_choice; // Its only way in is one outcome of a branch or a switch.
    uint32_t ways_in;
    const struct Block *last_way_in;

    // For the builder: where its instructions start and end, in words.
    bool emitted;
    uint32_t first_word;
    uint32_t end_word;
} Block;

typedef struct SubroutineCall {
    uint32_t caller; // The call that the jsr itself runs in.
    uint32_t subroutine;
    uint32_t jsr_bci;
    uint32_t return_bci;
} SubroutineCall;

typedef struct Flow {
    Arena *arena;
    const ConstantPool *pool;
    CodeInfo code;
    HandlerIndex handlers;
    bool *starts_block; // By bytecode index, like `blocks`.
    Block **blocks;
    Block *queue;
    VECTOR(SubroutineCall) calls;
    VECTOR(Block *) order; // The reachable blocks, in the order to emit them.
    const char *obstacle;
} Flow;

// Fills in the flow, in memory from the arena, or sets `obstacle`. The caller frees the two vectors.
void flow_analyse(Flow *flow, const Method *method, Arena *arena);

// Fills in the kinds of the arguments, one for each slot.
void flow_argument_kinds(const Method *method, Kind *kinds);
FrameKinds flow_new_kinds(const Flow *flow);
void flow_copy_kinds(const Flow *flow, FrameKinds *to, const FrameKinds *from);

// A shuffle in values, for the stack as it stands.
Shuffle flow_shuffle(const FrameKinds *kinds, Bytecode code);
// Applies an instruction to the kinds.
void flow_step(Flow *flow, const Block *block, FrameKinds *kinds, const Decoded *instruction);

// Where control goes from `block`. For jsr and ret, `kinds` are those before the instruction.
Block *flow_block_at(Flow *flow, const Block *block, uint32_t bci);
Block *flow_jump_target(Flow *flow, const Block *block, const FrameKinds *kinds, const Decoded *instruction);
// NULL if the handler does not cover the block.
Block *flow_handler_target(Flow *flow, const Block *block, HandlerInfo handler);

// The local that it names is `instruction->index`.
ALWAYS_INLINE bool is_store(Bytecode code) {
    return code >= BC_istore && code <= BC_astore;
}

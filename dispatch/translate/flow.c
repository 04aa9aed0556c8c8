#include "dispatch/translate/flow.h"

#include <string.h>

enum { MAX_SUBROUTINE_CALLS = 4096 };
// The kinds at the start of every block are kept, so blocks times slots is what memory grows with.
#define MAX_FLOW_BYTES (1 * GB)

static Kind kind_of(BasicType type) {
    return type == TYPE_REFERENCE ? KIND_REFERENCE : type_is_wide(type) ? KIND_WIDE : KIND_WORD;
}

void flow_argument_kinds(const Method *method, Kind *kinds) {
    if ((method->access & ACC_STATIC) == 0) *kinds++ = KIND_REFERENCE;
    each_parameter(type, method->descriptor) *kinds++ = kind_of(descriptor_type(type));
}

FrameKinds flow_new_kinds(const Flow *flow) {
    Kind *kinds = ARENA_NEW(flow->arena, Kind, flow->code.max_locals + flow->code.max_stack + 1);
    return (FrameKinds){kinds, kinds + flow->code.max_locals, 0};
}

void flow_copy_kinds(const Flow *flow, FrameKinds *to, const FrameKinds *from) {
    memcpy(to->locals, from->locals, (flow->code.max_locals + from->depth) * sizeof(Kind));
    to->depth = from->depth;
}

Shuffle flow_shuffle(const FrameKinds *kinds, Bytecode code) {
    const Shuffle *words = bytecode_shuffle(code);
    Shuffle values = {0};
    // For each word taken, how many values lie above its own; or nothing, for the upper half of a wide one.
    enum { UPPER_HALF = UINT8_MAX };
    uint8_t above[6] = {0};
    for (int word = words->pops; word > 0; values.pops++) {
        if (kinds->stack[kinds->depth - 1 - values.pops] == KIND_WIDE && word > 1) above[--word] = UPPER_HALF;
        above[--word] = values.pops;
    }
    for (uint32_t i = 0; i < words->pushes; i++) {
        uint8_t source = above[words->sources[i]];
        if (source != UPPER_HALF) values.sources[values.pushes++] = (uint8_t)(values.pops - 1 - source);
    }
    return values;
}

static Block *block_in_call(Flow *flow, uint32_t call, uint32_t bci) {
    Block **link = &flow->blocks[bci];
    while (*link != NULL && (*link)->call != call) link = &(*link)->other_copy;
    if (*link == NULL) {
        *link = ARENA_NEW(flow->arena, Block, 1);
        **link = (Block){.bci = bci, .end = bci + 1, .call = call};
        while ((*link)->end < flow->code.length && !flow->starts_block[(*link)->end]) (*link)->end++;
    }
    return *link;
}

Block *flow_block_at(Flow *flow, const Block *block, uint32_t bci) {
    return block_in_call(flow, block->call, bci);
}

static uint32_t call_made_by(Flow *flow, const Block *block, const Decoded *jsr) {
    SubroutineCall call = {block->call, (uint32_t)jsr->target, jsr->bci, jsr->next};
    // Subroutines do not recurse, so if this one is in the chain, the code jumped out of it without a ret.
    for (uint32_t outer = block->call; outer != 0; outer = flow->calls.items[outer].caller) {
        if (flow->calls.items[outer].subroutine == call.subroutine)
            call.caller = flow->calls.items[outer].caller;
    }
    if (flow->calls.count == 0) vector_push(&flow->calls, (SubroutineCall){0});
    for (uint32_t i = 1; i < flow->calls.count; i++) {
        if (flow->calls.items[i].caller == call.caller && flow->calls.items[i].jsr_bci == call.jsr_bci)
            return i;
    }
    vector_push(&flow->calls, call);
    if (flow->calls.count > MAX_SUBROUTINE_CALLS)
        flow->obstacle = "it has more than 4096 chains of subroutine calls";
    return (uint32_t)flow->calls.count - 1;
}

Block *flow_jump_target(Flow *flow, const Block *block, const FrameKinds *kinds, const Decoded *instruction) {
    uint32_t target = (uint32_t)instruction->target;
    if (instruction->code == BC_jsr)
        return block_in_call(flow, call_made_by(flow, block, instruction), target);
    if (instruction->code != BC_ret) return flow_block_at(flow, block, target);
    Kind address = kinds->locals[instruction->index];
    if (address < KIND_RETURN) {
        flow->obstacle = "a ret may return to more than one place";
        return flow_block_at(flow, block, block->bci);
    }
    SubroutineCall call = flow->calls.items[address - KIND_RETURN];
    // The verifier rejects code that can run off its end, but a jsr that never returns may stand last.
    return block_in_call(flow, call.caller, MIN(call.return_bci, flow->code.length - 1));
}

Block *flow_handler_target(Flow *flow, const Block *block, HandlerInfo handler) {
    if (block->bci < handler.start || block->bci >= handler.end) return NULL;
    // A handler that covers the jsr too belongs to the subroutine's caller, and needs no copy of its own.
    uint32_t call = block->call;
    while (call != 0 && flow->calls.items[call].jsr_bci >= handler.start &&
           flow->calls.items[call].jsr_bci < handler.end) {
        call = flow->calls.items[call].caller;
    }
    return block_in_call(flow, call, handler.target);
}

static void shuffle_kinds(FrameKinds *kinds, Bytecode code) {
    Shuffle shuffle = flow_shuffle(kinds, code);
    Kind taken[4];
    kinds->depth -= shuffle.pops;
    memcpy(taken, &kinds->stack[kinds->depth], shuffle.pops * sizeof(Kind));
    for (uint32_t i = 0; i < shuffle.pushes; i++) kinds->stack[kinds->depth++] = taken[shuffle.sources[i]];
}

void flow_step(Flow *flow, const Block *block, FrameKinds *kinds, const Decoded *instruction) {
    Bytecode code = instruction->code;
    if (is_store(code)) {
        Kind kind = kinds->locals[instruction->index] = kinds->stack[--kinds->depth];
        if (kind == KIND_WIDE) kinds->locals[instruction->index + 1] = KIND_UNUSABLE;
    } else if (code >= BC_pop && code <= BC_swap) {
        shuffle_kinds(kinds, code);
    } else if (code == BC_jsr) {
        kinds->stack[kinds->depth++] = (Kind)(KIND_RETURN + call_made_by(flow, block, instruction));
    } else {
        StackEffect effect = bytecode_effect(flow->pool, instruction);
        kinds->depth -= effect.pops;
        if (effect.pushes != TYPE_VOID) kinds->stack[kinds->depth++] = kind_of(effect.pushes);
    }
}

static void merge_into(Flow *flow, Block *block, const Kind *locals, const Kind *stack, uint32_t depth) {
    bool changed = block->entry.locals == NULL;
    if (changed) {
        block->entry = flow_new_kinds(flow);
        block->entry.depth = depth;
        memcpy(block->entry.locals, locals, flow->code.max_locals * sizeof(Kind));
        memcpy(block->entry.stack, stack, depth * sizeof(Kind));
        if (flow->arena->bytes > MAX_FLOW_BYTES) flow->obstacle = "its flow analysis needs more than 1 GB";
    }
    for (uint32_t i = 0; i < flow->code.max_locals + depth; i++) {
        Kind kind = i < flow->code.max_locals ? locals[i] : stack[i - flow->code.max_locals];
        if (block->entry.locals[i] == kind || block->entry.locals[i] == KIND_UNUSABLE) continue;
        block->entry.locals[i] = KIND_UNUSABLE;
        changed = true;
    }
    if (!changed || block->queued) return;
    block->queued = true;
    block->next_queued = flow->queue;
    flow->queue = block;
}

static void flow_to(Flow *flow, Block *block, const FrameKinds *kinds) {
    merge_into(flow, block, kinds->locals, kinds->stack, kinds->depth);
}

static void flow_to_handlers(Flow *flow, const Block *block, const FrameKinds *kinds) {
    static const Kind exception = KIND_REFERENCE;
    HandlerList near = handlers_near(flow->handlers, block->bci);
    for (uint32_t i = 0; i < near.count; i++) {
        Block *target = flow_handler_target(flow, block, classfile_handler(&flow->code, near.numbers[i]));
        if (target != NULL) merge_into(flow, target, kinds->locals, &exception, 1);
    }
}

static void run_block(Flow *flow, Block *block, FrameKinds *kinds) {
    Decoded instruction = {.next = block->bci};
    bool locals_changed = true;
    flow_copy_kinds(flow, kinds, &block->entry);
    while (instruction.next < block->end) {
        if (locals_changed) flow_to_handlers(flow, block, kinds);
        bytecode_decode(&flow->code, instruction.next, &instruction);
        flow_step(flow, block, kinds, &instruction);
        locals_changed = is_store(instruction.code);
    }
    block->last_bci = instruction.bci;
    if (bytecode_branches(instruction.code) || instruction.code == BC_ret) {
        flow_to(flow, flow_jump_target(flow, block, kinds, &instruction), kinds);
    }
    for (uint32_t i = 0; i < instruction.case_count; i++) {
        flow_to(flow, flow_block_at(flow, block, (uint32_t)bytecode_case(&instruction, i).target), kinds);
    }
    if (bytecode_falls_through(instruction.code))
        flow_to(flow, flow_block_at(flow, block, block->end), kinds);
}

// A block also ends where a handler's range does, so the same handlers cover all of it.
// Returns whether there is anything for a flow to find out.
static bool find_block_starts(Flow *flow) {
    bool *starts = flow->starts_block;
    bool branches = flow->code.handler_count > 0;
    for (Decoded instruction = {0}; instruction.next < flow->code.length;) {
        if (!bytecode_decode(&flow->code, instruction.next, &instruction)) break;
        bool has_target = bytecode_branches(instruction.code);
        if (has_target && (uint32_t)instruction.target < flow->code.length) starts[instruction.target] = true;
        if (has_target || !bytecode_falls_through(instruction.code)) starts[instruction.next] = true;
        for (uint32_t i = 0; i < instruction.case_count; i++) {
            uint32_t target = (uint32_t)bytecode_case(&instruction, i).target;
            if (target < flow->code.length) starts[target] = true;
        }
        branches |= has_target;
    }
    for (uint32_t i = 0; i < flow->code.handler_count; i++) {
        HandlerInfo handler = classfile_handler(&flow->code, i);
        starts[handler.start] = starts[handler.end] = starts[handler.target] = true;
    }
    return branches;
}

static int compare_blocks(const void *left, const void *right) {
    const Block *a = *(Block *const *)left;
    const Block *b = *(Block *const *)right;
    return a->call != b->call ? (int)a->call - (int)b->call : (int)a->bci - (int)b->bci;
}

static void order_blocks(Flow *flow) {
    for (uint32_t bci = 0; bci < flow->code.length; bci++) {
        for (Block *block = flow->blocks[bci]; block != NULL; block = block->other_copy)
            vector_push(&flow->order, block);
    }
    if (flow->calls.count > 0 && flow->order.count > 0) {
        qsort(flow->order.items, flow->order.count, sizeof(Block *), compare_blocks);
    }
}

void flow_analyse(Flow *flow, const Method *method, Arena *arena) {
    *flow = (Flow){.arena = arena, .pool = &method->holder->file->pool, .code = classfile_code(method->info)};
    flow->handlers = handler_index_build(&flow->code, arena);
    flow->starts_block = ARENA_NEW(arena, bool, flow->code.length + 1);
    flow->blocks = ARENA_NEW(arena, Block *, flow->code.length + 1);
    bool branches = find_block_starts(flow);

    Kind arguments[UINT8_MAX] = {0};
    FrameKinds kinds = flow_new_kinds(flow);
    flow_argument_kinds(method, arguments);
    for (uint32_t i = 0, local = 0; i < method->argument_count;
         local += arguments[i++] == KIND_WIDE ? 2 : 1) {
        kinds.locals[local] = arguments[i];
    }
    flow_to(flow, block_in_call(flow, 0, 0), &kinds);
    while (branches && flow->queue != NULL && flow->obstacle == NULL) {
        Block *block = flow->queue;
        flow->queue = block->next_queued;
        block->queued = false;
        run_block(flow, block, &kinds);
    }
    order_blocks(flow);
}
